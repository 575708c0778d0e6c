description: Merge a pull request once two of three reviews approve it.
inputs:
  repo: { description: owner/name }
  pr: { type: integer }
steps:
  - id: diff
    provider: github
    args: pr diff ${inputs.repo} ${inputs.pr}
  - id: review
    for: [correctness, security, maintainability]
    completion: 2
    agent: auto
    access: read
    prompt: |
      Review this change for ${item}.
      ${steps.diff.output}
    schema: { type: object, required: [approved], properties: { approved: { type: boolean } } }
    expect: output.data.approved
  - approve: Two reviews approve. Merge ${inputs.repo}#${inputs.pr}?
  - provider: github
    args: pr merge ${inputs.repo} ${inputs.pr}
