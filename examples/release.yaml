description: Bump the version, write the notes, test, tag and push.
inputs:
  version: { pattern: '^\d+\.\d+\.\d+$' }
  since: { description: The previous tag }
steps:
  - id: status
    provider: git
    args: status
    expect: { that: output.clean, message: Commit or stash your changes first. }
  - id: commits
    provider: git
    args: log ${inputs.since}..HEAD
    expect: size(output) > 0
  - provider: files
    args: json set package.json version
    with:
      value: ${inputs.version}
  - provider: files
    args: write notes/${inputs.version}.md
    with:
      content: |
        ${steps.commits.output.map(c, '- ' + c.subject).join('\n')}
  - run: npm test
    idempotent: true
  - provider: git
    args: add package.json notes
  - provider: git
    args: commit message="Release ${inputs.version}"
  - provider: git
    args: tag v${inputs.version}
  - provider: git
    args: push origin HEAD tags=true
