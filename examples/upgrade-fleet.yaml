description: Upgrade one package in many repositories, let an agent mend what breaks, and report.
inputs:
  repos: { type: list, description: Clone addresses }
  package: { description: name@version }
lanes: { setup: [npm ci] }
gates:
  tests: { run: npm test }
steps:
  - id: fleet
    for: ${inputs.repos}
    as: url
    repo: ${url}
    concurrency: 4
    continueOnError: true
    steps:
      - lane: upgrade
        steps:
          - run: npm install ${inputs.package}
          - id: check
            gate: tests
            continueOnError: true
          - if: steps.check.status == 'failed'
            agent: auto
            prompt: |
              Upgrading ${inputs.package} broke the tests. Mend the code.
              ${steps.check.output.log}
            gates: [tests]
            attempts: 2
      - land: upgrade
        gates: [tests]
      - provider: git
        args: push origin ${run.branch}
outputs:
  report: '${steps.fleet.items.map(i, i.item + ": " + i.status)}'
