inputs: { repo: acme/app, issue: 7 }
stubs:
  issue: { output: { state: open, title: Crash on empty input, body: null } }
  open: { output: [{ body: "Closes #70" }, { body: null }] }
  fix: { output: { agent: claude, text: Guarded the parser. } }
cases:
  - name: a fix that passes becomes a pull request
    stubs:
      consent: {}
      pr: { output: { html_url: "https://github.com/acme/app/pull/8" } }
    expect:
      outputs: { url: "https://github.com/acme/app/pull/8" }
      writes:
        - { operation: agent, params: { prompt: { $contains: Crash on empty input } } }
        - land fix
        - git push origin/writ/test
        - operation: github pr create
          params: { head: writ/test, body: { $contains: [Guarded the parser., "Closes #7"] } }
  - name: nothing is pushed until a person agrees
    expect: { status: waiting, writes: [agent, land] }
  - name: work that fails the tests goes no further
    stubs:
      fix: { error: gate_failed }
    expect: { error: gate_failed, writes: [agent] }
  - name: a second run names the first one's pull request, and starts no agent
    stubs:
      open: { output: [{ body: "Done.\n\nCloses #7\n", html_url: first-url }] }
    expect: { error: { message: { $contains: first-url } }, writes: [] }
  - name: a closed issue starts no agent
    stubs:
      issue: { output: { state: closed } }
    expect: { error: { message: The issue is closed. }, writes: [] }
