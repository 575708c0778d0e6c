cases:
  - name: an active repository gets both labels
    inputs: {org: acme}
    stubs:
      repos: {output: [{full_name: acme/app, archived: false}, {full_name: acme/old, archived: true}]}
    expect:
      writes: [github label ensure, github label ensure]
