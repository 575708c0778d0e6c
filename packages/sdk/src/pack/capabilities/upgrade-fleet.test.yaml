inputs: { repos: [acme/app], package: zod, version: 4.1.0 }
stubs:
  remote: { output: { clone_url: "https://github.com/acme/app.git" } }
  manifest: { output: { content: '{"devDependencies": {"zod": "^3"}}' } }
  open: { output: [{ title: Upgrade yaml to 2, html_url: other-url }] }
  check: { output: { verdict: pass } }
  pr: { output: { html_url: pr-url } }
cases:
  - name: an upgrade that passes needs no agent
    expect:
      outputs: { report: ["acme/app: pr-url"] }
      writes:
        [npm install zod@4.1.0, land upgrade, git push, { resource: acme/app, params: { title: Upgrade zod to 4.1.0 } }]
  - name: a second run finds the first one's pull request
    stubs:
      open: { output: [{ title: Upgrade zod to 4.1.0, html_url: first-url }] }
    expect: { outputs: { report: ["acme/app: first-url"] }, writes: [] }
  - name: an agent mends what broke, and its failure in one repository stops no other
    inputs: { repos: [acme/app, acme/site] }
    stubs:
      check: { output: { verdict: fail, reason: exit_status, log: parse is not a function } }
      fleet[0]/mend: { error: { code: gate_failed, message: the tests still fail } }
      fleet[1]/mend: {}
    expect:
      outputs: { report: ["acme/app: the tests still fail", "acme/site: pr-url"] }
      steps:
        mend: { params: { prompt: { $contains: parse is not a function } } }
        fleet[0]/push: skipped
  - name: a repository that lacks the package, or has that version, is left alone
    inputs: { repos: [acme/docs, acme/site, acme/app] }
    stubs:
      fleet[0]/manifest: { output: null }
      fleet[1]/manifest: { output: { content: '{"dependencies": {"yaml": "^2"}}' } }
      check: { output: { verdict: cannot_evaluate, reason: no_changes } }
    expect:
      outputs:
        report: ["acme/docs: nothing to upgrade", "acme/site: nothing to upgrade", "acme/app: nothing to upgrade"]
      writes: [npm install zod@4.1.0]
