name: trainlint
description: Render, validate and lint Kubernetes training manifests, and annotate the lines to edit
branding: {icon: check-circle, color: blue}

inputs:
  paths:
    description: Files and folders to check, one a line. None is the whole project.
    default: ""
  targets:
    description: The cluster's versions, such as `volcano=1.12`, with spaces or line breaks between them.
    default: ""
  fail-on:
    description: The least severity that fails the step (error, warning, info or never).
    default: error
  sarif-file:
    description: Also write a SARIF report to this file.
    default: ""
  working-directory:
    description: A folder of the project, if that is not the top of the repository.
    default: .

runs:
  using: composite
  steps:
    - name: Install trainlint
      shell: bash
      run: |
        python3 -m venv "$RUNNER_TEMP/trainlint"
        "$RUNNER_TEMP/trainlint/bin/pip" install --quiet "$GITHUB_ACTION_PATH[cel]"
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        TARGETS: ${{ inputs.targets }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        set -f
        arguments=("--fail-on=$FAIL_ON")
        for target in $TARGETS; do arguments+=("--target=$target"); done
        if [ -n "$SARIF_FILE" ]; then arguments+=(--format=sarif "--output=$SARIF_FILE"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        "$RUNNER_TEMP/trainlint/bin/trainlint" check "${arguments[@]}"
