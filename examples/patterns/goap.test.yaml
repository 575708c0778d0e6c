cases:
  - name: what already holds is not done again
    stubs:
      found: { output: [{ path: node_modules }] }
    expect:
      writes: [npm run build, npm test]
  - name: it plans around an action that fails
    stubs:
      found: { output: [] }
      cached: { output: { exitCode: 1 } }
    expect:
      writes: [npm ci --offline, npm ci, npm run build, npm test]
  - name: with no way left it names what is missing
    stubs:
      found: { output: [] }
      build: { output: { exitCode: 1 } }
    expect:
      error: { code: no_plan, message: { $contains: "built=true, tested=true" } }
