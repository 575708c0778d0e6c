inputs: { repos: [acme/app], branch: owners, title: Add owners, script: touch OWNERS }
stubs:
  found: { output: null }
  remote: { output: { clone_url: "https://github.com/acme/app.git", default_branch: main } }
  draft: { output: { state: new, commit: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, replaces: null } }
  open: { output: { html_url: pr-url } }
cases:
  - name: a wave opens only as many as its limit
    inputs: { repos: [acme/app, acme/site], limit: 1 }
    expect:
      outputs: { repositories: [{ repo: acme/app, state: opened, pr: pr-url }, { repo: acme/site, state: held }] }
  - name: a repository that needs no change uses up none of the limit
    inputs: { repos: [acme/app, acme/site], limit: 1 }
    stubs:
      draft: { output: { state: empty, commit: null, replaces: null } }
    expect:
      outputs: { repositories: [{ state: not needed }, { state: not needed }] }
  - name: a script and a prompt are one too many
    inputs: { prompt: Add owners }
    expect: { error: { code: expectation_failed }, writes: [] }
  - name: an organization's archived, empty and mirrored repositories are left out
    inputs: { repos: [], org: acme }
    stubs:
      listed:
        output:
          - { name: old, archived: true }
          - { name: new, archived: false, empty: true }
          - { name: copy, archived: false, mirror: true }
          - {
              name: app,
              archived: false,
              full_name: acme/app,
              clone_url: "https://github.com/acme/app.git",
              default_branch: main,
            }
    expect:
      outputs: { repositories: [{ repo: acme/app, state: opened }] }
