inputs: { repo: acme/app, run: 41 }
stubs:
  ci:
    output: &failed { name: CI, conclusion: failure, head_branch: main, run_attempt: 1, html_url: run-url }
  logs: { output: [{ name: unit, log: connection reset }, { name: expired, log: null }] }
  triage: { output: { data: { flaky: true, explanation: The registry dropped a connection. } } }
  issue: { output: { changed: true, value: { html_url: issue-url } } }
cases:
  - name: a flaky failure is rerun
    expect:
      outputs: { rerun: true, issue: null }
      writes: [{ operation: github run rerun, params: { failed: true } }]
      steps:
        triage: { params: { prompt: { $contains: "## unit\nconnection reset" } } }
  - name: it is not rerun a second time
    stubs:
      ci: { output: { <<: *failed, run_attempt: 2 } }
    expect: { outputs: { rerun: false, issue: issue-url }, writes: [github issue ensure] }
  - name: a real failure gets an issue
    stubs:
      triage: { output: { data: { flaky: false, explanation: A test is wrong. } } }
    expect:
      writes: [{ params: { title: CI fails on main, body: { $contains: [A test is wrong., run-url] } } }]
  - name: a run that passed is left alone
    stubs:
      ci: { output: { conclusion: success } }
    expect: { error: { message: That run has not failed. }, writes: [] }
