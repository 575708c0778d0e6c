cases:
  - name: new evidence brings a new diagnosis
    inputs: { symptom: the build hangs }
    stubs:
      read: [{ output: { content: scripts } }, { output: { content: "watch: true" } }]
      theory:
        - { output: { data: { cause: unclear, file: build.config.js, settled: false } } }
        - { output: { data: { cause: watch mode is on, file: build.config.js, settled: true } } }
    expect:
      outputs: { cause: watch mode is on }
