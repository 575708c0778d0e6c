cases:
  - name: each finding names its repositories, and nothing is written
    inputs: { org: acme }
    stubs:
      repos:
        output:
          - { full_name: acme/app, default_branch: main, archived: false, private: false, license: { key: mit } }
          - { full_name: acme/site, default_branch: trunk, archived: false, private: false, license: null }
          - { full_name: acme/empty, default_branch: main, archived: false, private: true, license: null }
          - { full_name: acme/old, default_branch: main, archived: true, private: false, license: null }
      branches[0]: { output: { protected: true } }
      branches[1]: { output: { protected: false } }
      branches[2]: { error: not_found }
    expect:
      outputs:
        { repositories: 3, unprotected: [acme/site], unlicensed: [acme/site], unchecked: ["acme/empty: not_found"] }
      writes: []
      steps:
        branches[1]: { params: { repo: acme/site, branch: trunk } }
