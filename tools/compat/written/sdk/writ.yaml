plugins: [./flags.js]
policy:
  rules:
    - {deny: flags set, resource: "billing-*", reason: Ask the billing team}
    - {ask: flags set}
