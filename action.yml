name: trigc
description: Check game trigger scripts with a built package of trigc
inputs:
  package:
    description: The archive or wheel for the runner's system, as a path or an https address
    required: true
  sha256:
    description: The package's checksum, from SHA256SUMS
    default: ""
  args:
    description: What to run, as words without quotes. If it is empty, trigc is only put on the PATH
    default: check --format github
runs:
  using: composite
  steps:
    - shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
        SHA256: ${{ inputs.sha256 }}
      run: bash "$GITHUB_ACTION_PATH/.github/install.sh"
    - if: inputs.args != ''
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
      run: |
        read -rd '' -a words <<<"$ARGS" || true
        trigc "${words[@]}"
