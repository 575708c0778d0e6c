description: A lead agent sends a researcher and a coder to work until a bug is fixed.
inputs:
  bug: { description: What goes wrong }
gates:
  tests: { run: npm test }
steps:
  - lane: fix
    strategy: { name: supervisor, by: lead, max: 6 }
    steps:
      - id: lead
        agent: auto
        access: read
        tier: reasoning
        prompt: |
          Get this bug fixed: ${inputs.bug}
          Give the next task to "research" or "code", or say that the work is done.
          So far: ${transcript}
        schema:
          type: object
          required: [done, next, task, reason]
          properties:
            done: { type: boolean }
            next: { enum: [research, code] }
            task: { type: string }
            reason: { type: string }
      - { id: research, agent: auto, access: read, tier: fast, prompt: "${steps.lead.output.data.task}" }
      - { id: code, agent: auto, access: edit, prompt: "${steps.lead.output.data.task}", continueOnError: true }
  - { id: land, land: fix, gates: [tests] }
