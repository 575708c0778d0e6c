cases:
  - name: each hand-off gets its task, and the lead hears the result
    inputs: { bug: Dates are a day early }
    stubs:
      lead:
        - { output: { data: { done: false, next: research, task: Find the parser., reason: No cause yet } } }
        - { output: { data: { done: false, next: code, task: Parse as UTC., reason: The cause is known } } }
        - { output: { data: { done: true, next: code, task: "", reason: Fixed } } }
      research: { output: { text: It uses local time. } }
      code: { output: {} }
    expect:
      steps:
        lead@2: { params: { prompt: { $contains: It uses local time. } } }
      writes:
        - { params: { prompt: Parse as UTC. } }
        - land fix
