inputs: { file: deploy/api.yaml, workload: deployment/api, context: prod, namespace: web }
stubs:
  manifest: { output: { content: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: api}}" } }
  before: { output: { spec: { template: { image: "api:1" } } } }
  apply: { output: { changed: true } }
  after: { output: { spec: { template: { image: "api:2" } } } }
  status: { error: { code: unprocessable, message: it passed its progress deadline } }
cases:
  - name: a rollout that finishes stays
    stubs:
      status: { output: { done: true } }
    expect: { outputs: { changed: true }, writes: [kubernetes apply] }
  - name: one that fails is rolled back, and the run fails
    stubs:
      undo: { output: { done: true } }
    expect:
      error: unprocessable
      writes: [kubernetes apply, { operation: undo, params: { writes: [kubernetes apply] } }]
  - name: the other objects go back even where the template was not changed
    stubs:
      after: { output: { spec: { template: { image: "api:1" } } } }
    expect: { error: unprocessable, writes: [kubernetes apply, undo] }
  - name: a first deployment has no old version to wait for
    stubs:
      before: { output: null }
    expect: { error: unprocessable, writes: [kubernetes apply, undo] }
  - name: with no namespace, the context's own holds
    inputs: { namespace: null }
    stubs:
      status: { output: { done: true } }
    expect:
      writes: [{ params: { context: prod, namespace: null } }]
  - name: what the manifest has dropped is deleted after the rollout
    inputs: { prune: true }
    yes: true
    stubs:
      after: { output: { metadata: { name: api } } }
      status: { output: { done: true } }
      stale: { output: [{ namespace: web, kind: configmap, name: old }] }
    expect:
      writes: [{ params: { set: api } }, { operation: kubernetes delete, params: { name: old } }]
