plugins: [./plain-agent.js]
sandbox: off
gates:
  finished: {run: grep -q finished notes}
policy:
  rules:
    - ask: git push
