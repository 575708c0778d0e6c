inputs: { since: v1.0.0 }
cases:
  - name: each step feeds the next
    stubs:
      log: { output: [{ subject: Add search }] }
      notes: { output: { text: You can search now. } }
    expect:
      steps:
        notes: { params: { prompt: { $contains: Add search } } }
      writes:
        - { operation: files write, params: { content: You can search now. } }
  - name: a failure stops the rest
    stubs:
      log: { output: [] }
    expect: { error: expectation_failed, writes: [] }
