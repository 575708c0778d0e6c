inputs: { repo: acme/app, pr: 8 }
stubs:
  pr: { output: { state: open, draft: false, head: { sha: 0a1b2c3d4e5f60718293a4b5c6d7e8f901234567 } } }
cases:
  - name: it waits for the checks, and merges the commit that it saw
    stubs:
      checks:
        - output: []
        - output: [{ name: unit, status: in_progress, conclusion: null }]
        - output: [{ name: unit, status: completed, conclusion: success }]
      merge: { output: { merged: true, sha: def5678 } }
    expect:
      outputs: { commit: def5678 }
      writes:
        [{ operation: github pr merge, params: { method: squash, sha: 0a1b2c3d4e5f60718293a4b5c6d7e8f901234567 } }]
  - name: a failed check is named, and nothing is merged
    stubs:
      checks:
        output:
          [
            { name: lint, status: completed, conclusion: skipped },
            { name: unit, status: completed, conclusion: failure },
          ]
    expect: { error: { message: "These checks did not pass: unit" }, writes: [] }
  - name: with no checks at all it gives up
    stubs:
      checks: { output: [] }
    expect: { error: timeout, writes: [] }
  - name: it follows the merge queue
    stubs:
      checks: { output: [{ name: unit, status: completed, conclusion: success }] }
      merge: { output: { merged: false, sha: null } }
      queue:
        - output: { state: queued }
        - output: { state: merged, head_sha: 0a1b2c3d4e5f60718293a4b5c6d7e8f901234567, merge_commit_sha: def5678 }
    expect: { outputs: { commit: def5678 } }
  - name: it says why the merge queue gave up
    stubs:
      checks: { output: [{ name: unit, status: completed, conclusion: success }] }
      merge: { output: { merged: false, sha: null } }
      queue: { output: { state: open, reason: failed_checks } }
    expect:
      { error: { message: "The merge queue did not merge 0a1b2c3d4e5f60718293a4b5c6d7e8f901234567: failed_checks" } }
