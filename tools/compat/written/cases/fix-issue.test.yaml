cases:
  - name: the faster fix becomes a pull request
    inputs: {repo: acme/app, issue: 7}
    stubs:
      issue: {output: {title: Crash, body: It crashes.}}
      fix[0]: {takes: 5m}
      fix[1]: {takes: 2m}
      "4": {output: {by: approver}}
      pr: {output: {html_url: "https://example.com/pull/8"}}
    expect:
      outputs: {url: "https://example.com/pull/8"}
