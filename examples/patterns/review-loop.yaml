description: One agent writes and another reviews, until the reviewer approves.
inputs:
  task: { description: What to build }
gates:
  tests: { run: npm test }
steps:
  - lane: work
    strategy: { name: loop, until: steps.review.output.data.approved, max: 3 }
    steps:
      - id: write
        agent: claude
        access: edit
        prompt: |
          ${inputs.task}
          ${previous.?review.output.data.notes.orValue('')}
      - id: review
        agent: codex
        access: read
        prompt: "Review the work on this task, and say what must change: ${inputs.task}"
        schema:
          type: object
          required: [approved, notes]
          properties: { approved: { type: boolean }, notes: { type: string } }
  - { id: land, land: work, gates: [tests] }
