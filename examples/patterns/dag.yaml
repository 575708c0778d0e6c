description: Check and pack a package, each step as soon as it can start.
strategy: graph
steps:
  - { id: install, run: npm ci }
  - { id: lint, needs: [install], run: npm run lint }
  - { id: build, needs: [install], run: npm run build }
  - { id: test, needs: [build], run: npm test }
  - { id: pack, needs: [lint, test], run: npm pack }
