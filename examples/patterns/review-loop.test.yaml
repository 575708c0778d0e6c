inputs: { task: Add a --quiet flag }
stubs:
  write: { output: {} }
cases:
  - name: the notes reach the next round
    stubs:
      review:
        - { output: { data: { approved: false, notes: Document it. } } }
        - { output: { data: { approved: true, notes: "" } } }
    expect:
      steps:
        write@2: { params: { prompt: { $contains: Document it. } } }
        land: succeeded
  - name: work that is never approved is not landed
    stubs:
      review: { output: { data: { approved: false, notes: No. } } }
    expect:
      error: limit_reached
      steps: { land: skipped }
