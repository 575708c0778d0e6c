inputs: { proposal: Move to SQLite }
stubs:
  pro: { output: { text: It needs no server. } }
  con: { output: { text: It has one writer. } }
cases:
  - name: each side hears the other until the judge decides
    stubs:
      judge:
        - { output: { data: { done: false, reason: How many writers are there? } } }
        - { output: { data: { done: true, reason: One writer is enough. } } }
    expect:
      steps:
        pro@2: { params: { prompt: { $contains: [It has one writer., How many writers] } } }
      writes:
        - { params: { content: One writer is enough. } }
  - name: no decision writes nothing
    stubs:
      judge: { output: { data: { done: false, reason: Unsure. } } }
    expect: { error: limit_reached, writes: [] }
