description: Every write that must survive a kill, under each kind of compound.
inputs:
  at: { description: The address of the forge }
steps:
  - { id: repo, provider: forge, args: "repo create name=${inputs.at}/acme/gadgets" }
  - strategy: graph
    steps:
      - { id: issue, provider: forge, args: "issue create ${inputs.at}/acme/widgets title=Release" }
      - id: comments
        for: [one, two]
        provider: forge
        args: issue comment ${inputs.at}/acme/widgets ${steps.issue.output.number} body=${item}
      - { id: put, provider: forge, args: "file put ${inputs.at}/acme/widgets VERSION content=1.0 branch=next" }
  - { id: pull, provider: forge, args: "pr create ${inputs.at}/acme/widgets head=next title=Next" }
  - id: merge
    provider: forge
    args: pr merge ${inputs.at}/acme/widgets ${steps.pull.output.number}
    retry: { attempts: 2 }
  - id: local
    steps:
      - { id: append, provider: files, args: append CHANGES.md, with: { content: "1.0\n" } }
      - { id: add, provider: git, args: add CHANGES.md }
      - { id: commit, provider: git, args: commit message=Release allowEmpty=true }
      - { id: tag, provider: git, args: tag v1.0 message=Release }
      - { id: push, provider: git, args: push origin main tags=true }
    finally:
      - { id: log, provider: files, args: append done.log content=done }
  - { id: release, provider: forge, args: "release create ${inputs.at}/acme/widgets v1.0 draft=true" }
outputs:
  repo: ${steps.repo.output.full_name}
  issue: ${steps.issue.output.number}
  comments: ${steps.comments.output.map(each, each.body)}
  put: ${steps.put.output.commit.sha}
  pull: ${steps.pull.output.number}
  merge: ${steps.merge.output.sha}
  append: ${steps.append.output}
  commit: ${steps.commit.output}
  tag: ${steps.tag.output}
  push: ${steps.push.output}
  release: ${steps.release.output.tag_name}
