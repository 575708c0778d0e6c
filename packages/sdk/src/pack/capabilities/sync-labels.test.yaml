inputs: { from: acme/app, org: acme }
stubs:
  labels: { output: [{ name: good first issue, color: "000000", description: null }] }
  repos:
    output:
      - { full_name: acme/app, archived: false }
      - { full_name: acme/old, archived: true }
      - { full_name: acme/site, archived: false }
  label: { output: { changed: false } }
cases:
  - name: active repositories get the labels, and those that changed are named
    stubs:
      sync[1]/label: { output: { changed: true } }
    expect:
      outputs: { changed: [acme/site] }
      writes:
        - github label ensure acme/app
        - { resource: acme/site, params: { name: good first issue, color: "000000", description: "" } }
  - name: one refusal fails the run, and stops no other repository
    stubs:
      sync[0]/label: { error: forbidden }
    expect: { error: forbidden, steps: { "sync[1]": succeeded } }
