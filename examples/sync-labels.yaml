description: Give every active repository of an organization the same labels. A second run writes nothing.
inputs:
  org: {}
  labels:
    type: list
    default:
      - { name: bug, color: "d73a4a" }
      - { name: frozen, color: "000000" }
steps:
  - id: repos
    provider: github
    args: [repo, list, "${inputs.org}"]
  - for: ${steps.repos.output.filter(r, !r.archived)}
    as: repo
    concurrency: 16
    steps:
      - for: ${inputs.labels}
        as: label
        provider: github
        args: label ensure ${repo.full_name} ${label.name} color=${label.color}
