policy:
  programs: [git, npm]
  rules:
    - deny: git push
      if: effect == 'destroy'
      reason: Published history is never rewritten
