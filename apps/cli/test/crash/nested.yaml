description: Every strategy, one inside another. No two agent turns have the same first line.
steps:
  - strategy: { name: supervisor, by: lead, max: 2 }
    steps:
      - { id: lead, agent: claude, access: read, schema: { type: object }, prompt: "lead ${size(transcript)}" }
      - id: argue
        strategy:
          name: goap
          goal: { built: true }
          actions:
            cheap: { effects: { agreed: true } }
            debate: { effects: { agreed: true }, cost: 2 }
            build: { pre: { agreed: true }, effects: { built: true } }
        steps:
          - { id: cheap, provider: files, args: read absent.txt }
          - id: debate
            strategy: { name: debate, judge: judge, max: 2 }
            steps:
              - { id: pro, agent: claude, access: read, prompt: "pro ${round}\n${transcript}" }
              - { id: judge, agent: claude, access: read, schema: { type: object }, prompt: "judge ${round}" }
          - id: build
            strategy: htn
            steps:
              - { id: never, if: vars.agreed == false, set: { wrong: true } }
              - { id: broken, provider: files, args: read absent.txt }
              - id: works
                steps:
                  - set: { ticks: 0 }
                  - strategy: { name: loop, until: vars.ticks == 2, max: 2 }
                    steps:
                      - strategy: choreography
                        steps:
                          - { startWhen: steps.round.status == 'succeeded', set: { ticks: "${vars.ticks + 1}" } }
                          - { id: round, provider: files, args: append log.txt, with: { content: "round\n" } }
                  - { provider: files, args: append log.txt, with: { content: "built\n" } }
      - id: split
        strategy: { name: htn, expand: steps.parts.output.data.steps }
        steps:
          - { id: parts, agent: claude, access: read, schema: { type: object }, prompt: split }
outputs:
  facts: ${vars}
