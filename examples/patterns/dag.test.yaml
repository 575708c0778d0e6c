cases:
  - name: all is checked and packed
    expect:
      steps: { pack: succeeded }
  - name: a failure holds back only what needs it
    stubs:
      lint: { output: { exitCode: 1 } }
    expect:
      error: exit_status
      steps: { test: succeeded, pack: skipped }
