inputs: { repo: acme/app, issue: 7 }
stubs:
  issue: { output: { title: Crash on empty input, body: null } }
  labels: { output: [{ name: bug, description: Something is broken }, { name: docs, description: null }] }
cases:
  - name: only labels that exist are added
    stubs:
      choice: { output: { data: { labels: [bug, urgent] } } }
    expect:
      outputs: { labels: [bug] }
      writes: [{ resource: acme/app, params: { number: 7, labels: [bug] } }]
  - name: with none that fits, nothing is written
    stubs:
      choice: { output: { data: { labels: [] } } }
    expect: { outputs: { labels: [] }, writes: [] }
