description: Get a package built and tested by the cheapest way that works.
steps:
  - { id: found, provider: files, args: list }
  - set: { installed: "${steps.found.output.exists(entry, entry.path == 'node_modules')}" }
  - strategy:
      name: goap
      goal: { built: true, tested: true }
      actions:
        cached: { effects: { installed: true } }
        download: { effects: { installed: true }, cost: 5 }
        build: { pre: { installed: true }, effects: { built: true } }
        test: { pre: { built: true }, effects: { tested: true } }
    steps:
      - { id: cached, run: npm ci --offline }
      - { id: download, run: npm ci }
      - { id: build, run: npm run build }
      - { id: test, run: npm test }
