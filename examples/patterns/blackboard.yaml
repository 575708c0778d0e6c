description: Refine a diagnosis until it needs no more evidence.
inputs:
  symptom: { description: What goes wrong }
steps:
  - set: { file: package.json }
  - strategy: { name: choreography, repeat: true, until: vars.settled, max: 5 }
    steps:
      - id: gather
        steps:
          - { id: read, provider: files, args: "read ${vars.file}" }
          - set: { evidence: "${steps.read.output.content}" }
      - id: diagnose
        startWhen: has(vars.evidence)
        steps:
          - id: theory
            agent: auto
            access: read
            prompt: |
              Why does this happen: ${inputs.symptom}
              If the evidence does not settle it, name the file that would.
              ${vars.evidence}
            schema:
              type: object
              required: [cause, file, settled]
              properties: { cause: { type: string }, file: { type: string }, settled: { type: boolean } }
          - set:
              cause: ${steps.theory.output.data.cause}
              file: ${steps.theory.output.data.file}
              settled: ${steps.theory.output.data.settled}
outputs:
  cause: ${vars.cause}
