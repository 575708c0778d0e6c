inputs: {long: {}}
steps: [{set: {long: "${inputs.long}"}}]
outputs: {length: "${size(vars.long)}"}
