description: An agent splits a feature into work packages, which run in parallel lanes and land in order.
inputs:
  feature: { description: What to build }
# Only the proposed steps have lanes, so the topology cannot be inferred.
topology: lanes
gates:
  tests: { run: npm test }
steps:
  - strategy:
      name: htn
      expand: "[{'strategy': 'graph', 'steps': steps.split.output.data.steps}]"
    steps:
      - id: split
        agent: auto
        access: read
        tier: reasoning
        prompt: |
          Split this feature into work packages that change different files, in the order in which they should land.
          Give each a lane of its own, and a prompt that needs no other context.
          ${inputs.feature}
        schema:
          type: object
          required: [steps]
          properties:
            steps:
              type: array
              minItems: 1
              maxItems: 4
              items:
                type: object
                required: [lane, agent, access, prompt]
                additionalProperties: false
                properties:
                  lane: { type: string, pattern: "^[a-z]+$" }
                  agent: { enum: [auto] }
                  access: { enum: [edit] }
                  prompt: { type: string }
  - for: ${steps.split.output.data.steps}
    strategy: sequential
    land: ${item.lane}
    gates: [tests]
