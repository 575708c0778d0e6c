description: Has landed, and waits for policy's approval of a push.
steps:
  - {lane: work, script: echo finished >> notes}
  - {land: work, gates: [finished]}
  - {provider: git, args: "push origin ${run.branch}"}
