inputs: { repo: acme/app, pr: 7 }
stubs:
  diff: { output: a diff }
  "3": { output: {} }
cases:
  - name: two approvals are enough
    stubs:
      review: { output: { data: { approved: true } } }
      review[1]: { output: { data: { approved: false } } }
    expect:
      writes: [github pr merge acme/app]
  - name: one is not
    stubs:
      review: { output: { data: { approved: false } } }
      review[1]: { output: { data: { approved: true } } }
    expect: { status: failed, writes: [] }
