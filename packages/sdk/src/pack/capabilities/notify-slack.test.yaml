inputs: { channel: deploys, text: deploy waits }
stubs:
  post: { output: { channel: C000000001, ts: "1.5" } }
cases:
  - name: the message links to the run
    inputs: { channel: deploys, text: deploy waits, url: "https://writ.example.com/runs/1" }
    expect:
      writes: [{ resource: deploys, params: { text: deploy waits, url: "https://writ.example.com/runs/1" } }]
  - name: with no server there is no link
    expect: { outputs: { ts: "1.5" }, writes: [{ params: { text: deploy waits } }] }
