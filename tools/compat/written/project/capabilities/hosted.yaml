description: Waits for the host to answer an agent step.
steps:
  - {lane: work, script: echo finished >> notes}
  - {id: review, lane: work, agent: host, access: read, prompt: Is it done?}
  - {land: work, gates: [finished]}
outputs: {said: "${steps.review.output.text}"}
