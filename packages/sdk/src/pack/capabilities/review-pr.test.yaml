inputs: { repo: acme/app, pr: 8 }
stubs:
  pr: { output: { title: Cache the lookup, body: null, head: { sha: 0a1b2c3d4e5f60718293a4b5c6d7e8f901234567 } } }
  diff: { output: { diff: "+cache.set(key)" } }
  review:
    output:
      data: { summary: One bug., findings: [{ path: src/cache.js, problem: The value is never stored. }] }
cases:
  - name: the findings are posted on the commit that was read
    expect:
      steps:
        review: { params: { prompt: { $contains: "+cache.set(key)" } } }
      writes:
        - operation: github pr review
          params:
            event: COMMENT
            sha: 0a1b2c3d4e5f60718293a4b5c6d7e8f901234567
            body: { $contains: "- `src/cache.js`: The value is never stored." }
  - name: with post=false it only shows them
    inputs: { post: false }
    expect: { outputs: { summary: One bug. }, writes: [] }
  - name: an answer of the wrong shape is not posted
    stubs:
      review: { output: { data: { summary: Fine. } } }
    expect: { error: schema_mismatch, writes: [] }
