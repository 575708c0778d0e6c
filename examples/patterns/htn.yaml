description: Get the notes of a version from the best source that has them.
inputs:
  tag: { description: The version's tag }
  repo: { description: "owner/name, if it is on GitHub", default: null }
steps:
  - id: notes
    strategy: htn
    steps:
      - id: published
        if: inputs.repo != null
        output: ${steps.release.output.body}
        steps:
          - id: release
            provider: github
            args: release get ${inputs.repo} ${inputs.tag}
            expect: output != null
      - id: written
        output: ${steps.file.output.content}
        steps:
          - { id: file, provider: files, args: "read releases/${inputs.tag}.md" }
      - id: drafted
        output: ${steps.draft.output.text}
        steps:
          - { id: draft, agent: auto, access: read, prompt: "Summarize the changes in ${inputs.tag} for users." }
outputs:
  notes: ${steps.notes.output}
