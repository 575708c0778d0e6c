description: Two agents argue over a design, and a third writes down the decision.
inputs:
  proposal: { description: The design to decide on }
steps:
  - id: debate
    strategy: { name: debate, judge: judge, max: 3 }
    steps:
      - { id: pro, agent: claude, access: read, prompt: "Argue for: ${inputs.proposal}\nSo far: ${transcript}" }
      - { id: con, agent: codex, access: read, prompt: "Argue against: ${inputs.proposal}\nSo far: ${transcript}" }
      - id: judge
        agent: auto
        access: read
        prompt: |
          This is round ${round} of 3 on: ${inputs.proposal}
          Decide, unless a question is open and a round is left.
          ${transcript}
        schema:
          type: object
          required: [done, reason]
          properties: { done: { type: boolean }, reason: { type: string } }
  - provider: files
    args: write DECISION.md
    with: { content: "${steps.debate.output.data.reason}" }
