inputs: { repos: [acme/app], branch: owners }
stubs:
  pr:
    {
      output:
        { number: 1, state: open, merged: false, draft: false, mergeable: true, html_url: pr-url, head: { sha: abc } },
    }
  merge: { output: { merged: true, sha: def } }
cases:
  - name: it merges the commit whose checks it read
    stubs: { checks: { output: [{ status: completed, conclusion: success }] } }
    expect:
      outputs: { repositories: [{ state: merged }] }
      writes: [{ resource: acme/app, params: { sha: abc } }]
  - name: it leaves one that is pending
    stubs: { checks: { output: [{ status: queued, conclusion: null }] } }
    expect: { outputs: { repositories: [{ state: pending }] }, writes: [] }
