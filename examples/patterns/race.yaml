description: Have two agents fix the tests, and land the first fix that passes.
gates:
  tests: { run: npm test, protect: ["test/**"] }
steps:
  - id: fix
    for: [claude, codex]
    completion: first
    agent: ${item}
    lane: ${item}
    prompt: Make the failing tests pass.
    gates: [tests]
    attempts: 2
  - land: ${steps.fix.output.lane}
    gates: [tests]
outputs:
  winner: ${steps.fix.output.agent}
