gates:
  # A project that is not tested with npm states its own gate of this name.
  tests: { run: npm install-ci-test, requires: [package-lock.json] }
