inputs: { feature: Export as CSV }
stubs:
  plan:
    output:
      data:
        packages:
          - { name: writer, task: Write rows as CSV., needs: [] }
          - { name: button, task: Add the button., needs: [writer] }
  build: { output: {} }
cases:
  - name: each package that is approved lands
    stubs:
      consent: {}
      review: { output: { data: { approved: true, notes: "" } } }
    expect:
      outputs: { packages: [writer, button] }
      writes: [agent, land writer, agent, land button]
  - name: nothing is built until a person agrees to the plan
    expect: { status: waiting, writes: [] }
  - name: a package that is never approved does not land, and what needs it does not start
    stubs:
      consent: {}
      review: { output: { data: { approved: false, notes: Quote the commas. } } }
    expect:
      error: limit_reached
      writes: [agent, { operation: agent, params: { prompt: { $contains: Quote the commas. } } }, agent]
