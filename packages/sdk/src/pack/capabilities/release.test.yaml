inputs: { repo: acme/app, version: 1.4.0 }
stubs:
  status: { output: { clean: true, upstream: origin/main, ahead: 0, commit: abc1234 } }
  existing: { output: null }
  tests: { output: { verdict: pass } }
  consent: {}
  release: { output: { html_url: release-url } }
cases:
  - name: the tested commit is tagged, pushed and released
    expect:
      outputs: { url: release-url }
      writes:
        - { operation: git tag, params: { name: v1.4.0, ref: abc1234 } }
        - git push origin/v1.4.0
        - { operation: github release create, params: { tag: v1.4.0, prerelease: false } }
  - name: a version with a suffix is a prerelease
    inputs: { version: 2.0.0-rc.1 }
    expect: { writes: [git tag, git push, { params: { prerelease: true } }] }
  - name: failing tests tag nothing
    stubs:
      tests: { output: { verdict: fail } }
    expect: { error: gate_failed, writes: [] }
  - name: commits that are not pushed stop it
    stubs:
      status: { output: { clean: true, upstream: origin/main, ahead: 2 } }
    expect: { error: { message: Push this branch first. }, writes: [] }
  - name: a version is released once
    stubs:
      existing: { output: { tag_name: v1.4.0 } }
    expect: { error: { message: That version is already released. }, writes: [] }
  - name: with no version, a breaking commit raises the major number
    inputs: { version: auto }
    stubs:
      latest: { output: { tag_name: v1.4.0 } }
      log: { output: [{ subject: "fix: a", body: "BREAKING CHANGE: b" }] }
    expect: { outputs: { version: 2.0.0 } }
  - name: the first release counts from 0.0.0
    inputs: { version: auto }
    stubs:
      latest: { output: null }
      log: { output: [{ subject: "feat: a", body: "" }] }
    expect: { outputs: { version: 0.1.0 } }
