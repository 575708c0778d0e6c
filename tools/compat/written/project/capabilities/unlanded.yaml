description: Waits at an approve step, with a lock and with work in a lane.
lock: notes
steps:
  - {lane: work, script: echo begun >> notes}
  - {id: sure, approve: Go on?}
  - {lane: work, script: echo finished >> notes}
  - {land: work, gates: [finished]}
outputs: {by: "${steps.sure.output.by}"}
