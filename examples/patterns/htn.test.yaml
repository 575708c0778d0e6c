inputs: { tag: v2 }
cases:
  - name: the first method that applies is taken
    stubs:
      file: { output: { content: From the file. } }
    expect:
      outputs: { notes: From the file. }
      steps: { published: skipped, drafted: skipped }
  - name: a method that fails gives way to the next
    inputs: { repo: acme/app }
    stubs:
      release: { output: null }
      file: { error: not_found }
      draft: { output: { text: From an agent. } }
    expect:
      outputs: { notes: From an agent. }
