description: Is killed in its second agent step. The agent is a shell, which waits while the file `hold` exists.
inputs: {hold: {}}
steps:
  - {lane: work, agent: plain, access: edit, prompt: echo begun >> notes}
  - lane: work
    agent: plain
    gates: [finished]
    prompt: |
      if [ -e ${inputs.hold} ]; then
        echo held > ${inputs.hold}
        while [ -e ${inputs.hold} ]; do sleep 1; done
        exit 1
      fi
      echo finished >> notes; echo done
  - {land: work, gates: [finished]}
