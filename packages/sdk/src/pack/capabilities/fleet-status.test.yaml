inputs: { repos: [acme/app], branch: owners }
stubs:
  pr:
    {
      output:
        { number: 1, state: open, merged: false, draft: false, mergeable: true, html_url: pr-url, head: { sha: abc } },
    }
cases:
  - name: no check is not green
    stubs: { checks: { output: [] } }
    expect: { outputs: { repositories: [{ state: unchecked, pr: pr-url }] }, writes: [] }
  - name: a check that failed counts before one that is running
    stubs: { checks: { output: [{ status: queued, conclusion: null }, { status: completed, conclusion: failure }] } }
    expect: { outputs: { repositories: [{ state: failing }] } }
