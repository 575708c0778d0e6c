inputs: { image: "web:2" }
cases:
  - name: a wave is deployed and checked before the next
    expect:
      writes:
        - ./deploy.sh canary web:2
        - ./smoke-test.sh canary
        - ./deploy.sh eu web:2
        - ./deploy.sh us web:2
        - ./smoke-test.sh eu
        - ./smoke-test.sh us
  - name: a bad canary stops the rollout
    stubs:
      check: { output: { exitCode: 1 } }
    expect:
      error: exit_status
      writes: [./deploy.sh canary web:2, ./smoke-test.sh canary]
