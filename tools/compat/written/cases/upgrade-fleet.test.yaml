cases:
  - name: a repository whose tests pass is upgraded
    inputs: {repos: ["https://example.com/app.git"], package: left@2}
    stubs:
      check: {output: {verdict: pass}}
    expect:
      outputs: {report: ["https://example.com/app.git: succeeded"]}
