#!/usr/bin/env bash
# The body of action.yml.
set -euo pipefail

refuse() {
  echo "::error title=Writ::$1" >&2
  exit 2
}

[[ $INPUT_COMMAND =~ ^(run|plan)$ ]] || refuse 'The input "command" must be run or plan.'
[[ $INPUT_WAIT =~ ^(true|false)$ ]] || refuse 'The input "wait" must be true or false.'

# A job that has installed Writ uses that one. Any other gets the version that its `uses` names.
writ=(writ)
if ! command -v writ >/dev/null; then
  writ=(node "$GITHUB_ACTION_PATH/apps/cli/dist/main.js")
  # The build has no use for the job's tokens.
  [[ -f ${writ[1]} ]] || (
    unset INPUT_TOKEN WRIT_TOKEN ACTIONS_ID_TOKEN_REQUEST_TOKEN
    cd "$GITHUB_ACTION_PATH" && npm run --silent setup && npm run --silent build
  )
fi

export WRIT_SERVER=${INPUT_SERVER:-${WRIT_SERVER:-}} WRIT_TOKEN=${INPUT_TOKEN:-${WRIT_TOKEN:-}}
words=("$INPUT_COMMAND" --inputs -)
if [[ $WRIT_SERVER && $INPUT_REPO ]]; then words+=("--repo=$INPUT_REPO" ${INPUT_REF:+"--ref=$INPUT_REF"}); fi
if [[ $INPUT_COMMAND == run && $INPUT_WAIT == true ]]; then words+=(--wait); fi
if [[ $INPUT_DIGEST ]]; then words+=("--digest=$INPUT_DIGEST"); fi

status=0
"${writ[@]}" "${words[@]}" -- "$INPUT_CAPABILITY" <<<"${INPUT_INPUTS:-"{}"}" || status=$?
# A run that waits on a server has been handed over, which is all that the job was for.
if [[ $status == 4 && $WRIT_SERVER ]]; then status=0; fi
exit "$status"
