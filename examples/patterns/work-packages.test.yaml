inputs: { feature: Export to CSV }
stubs:
  split:
    output:
      data:
        steps:
          - { lane: core, agent: auto, access: edit, prompt: Write the encoder. }
          - { lane: docs, agent: auto, access: edit, prompt: Document the export. }
  1/2/1: { takes: 9m }
  1/2/2: { takes: 1m }
cases:
  - name: the packages land in the order given, whichever is done first
    yes: true
    expect:
      writes:
        - { params: { prompt: Write the encoder. } }
        - { params: { prompt: Document the export. } }
        - land core
        - land docs
  - name: what an agent proposes to write waits for a person
    expect: { status: waiting }
