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
  - name: one that fails is undone, and the run fails
    expect:
      error: unprocessable
      writes: [kubernetes apply, { operation: kubernetes rollout undo, params: { context: prod, namespace: web } }]
  - name: a template that this run did not change is not rolled back
    stubs:
      after: { output: { spec: { template: { image: "api:1" } } } }
    expect: { error: unprocessable, writes: [kubernetes apply] }
  - name: a first deployment has nothing to go back to
    stubs:
      before: { output: null }
    expect: { error: unprocessable, writes: [kubernetes apply] }
  - name: with no namespace, the context's own holds
    inputs: { namespace: null }
    expect:
      error: unprocessable
      writes: [{ params: { namespace: null } }, { params: { context: prod, namespace: null } }]
