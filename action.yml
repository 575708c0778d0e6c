name: Writ
description: Plan or run a Writ capability, in the job or on your team's server

inputs:
  capability:
    description: The capability's name or path
    required: true
  inputs:
    description: Its inputs, as YAML or JSON
    default: "{}"
  command:
    description: run or plan
    default: run
  server:
    description: The URL of a Writ server. Without it the run happens in the job, and ends with it
    default: ""
  token:
    description: A token of that server. Without it the job's identity is used, which needs the permission id-token write
    default: ""
  repo:
    description: With a server, the repository to run on. Empty runs on the server's own project
    default: ${{ github.server_url }}/${{ github.repository }}.git
  ref:
    description: The commit of that repository
    default: ${{ github.sha }}
  digest:
    description: The digest of a plan. The run is refused if anything has changed since
    default: ""
  wait:
    description: With true, the step sits out approvals and ends only when the run does
    default: "false"

outputs:
  run:
    description: The run's id
    value: ${{ steps.writ.outputs.run }}
  status:
    description: succeeded, waiting, failed, cancelled or interrupted
    value: ${{ steps.writ.outputs.status }}
  url:
    description: The run's page on the server
    value: ${{ steps.writ.outputs.url }}
  outputs:
    description: The capability's outputs, as JSON
    value: ${{ steps.writ.outputs.outputs }}
  digest:
    description: The plan's digest
    value: ${{ steps.writ.outputs.digest }}

runs:
  using: composite
  steps:
    # Inputs reach the script as variables, so that none of them is ever read as shell text.
    - id: writ
      shell: bash
      env:
        INPUT_CAPABILITY: ${{ inputs.capability }}
        INPUT_INPUTS: ${{ inputs.inputs }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_SERVER: ${{ inputs.server }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_REPO: ${{ inputs.repo }}
        INPUT_REF: ${{ inputs.ref }}
        INPUT_DIGEST: ${{ inputs.digest }}
        INPUT_WAIT: ${{ inputs.wait }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
