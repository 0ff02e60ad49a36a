name: babalint
description: Lint Baba Is You-style levels, and annotate the pull request with the findings
branding:
  icon: grid
  color: purple
inputs:
  paths:
    description: Files and folders to check, one on each line
    default: .
  fail-on:
    description: The least level of finding that fails the job (error, warning, info or never)
    default: warning
  solve:
    description: Also search each level for a win, and for a shortcut
    default: "false"
  time:
    description: Seconds to search each level
    default: "10"
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/action"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SOLVE: ${{ inputs.solve }}
        INPUT_TIME: ${{ inputs.time }}
        ACTION_REPOSITORY: ${{ github.server_url }}/${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
