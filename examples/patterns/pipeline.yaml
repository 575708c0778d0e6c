description: Turn the commits since a tag into release notes.
inputs:
  since: { description: The last release's tag }
steps:
  - id: log
    provider: git
    args: log ${inputs.since}..HEAD
    expect: { that: size(output) > 0, message: Nothing has changed since that tag. }
  - id: notes
    agent: auto
    access: read
    prompt: |
      Write release notes for users, in Markdown, from these commits.
      ${steps.log.output.map(commit, commit.subject).join('\n')}
  - provider: files
    args: write RELEASE_NOTES.md
    with: { content: "${steps.notes.output.text}" }
