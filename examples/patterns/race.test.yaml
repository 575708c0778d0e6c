cases:
  - name: the faster fix wins
    stubs:
      fix[0]: { takes: 5m }
      fix[1]: { takes: 2m }
    expect:
      outputs: { winner: codex }
  - name: a fast failure does not
    stubs:
      fix[0]: { takes: 5m }
      fix[1]: { takes: 2m, error: gate_failed }
    expect:
      outputs: { winner: claude }
