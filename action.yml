name: se-lint
description: Check spelling, and show the findings as annotations and in the job's summary.
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: Files and folders to check, one a line.
    default: .
  changed-since:
    description: "Report only on lines changed since this revision. Check out with `fetch-depth: 0`."
    default: ""
  args:
    description: Further options for se-lint, separated by spaces.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        # The job's own Python stays as it is.
        update-environment: false

    - name: Install se-lint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # Outside GitHub's own images, this Python finds its library only when told where.
        export LD_LIBRARY_PATH="${PYTHON%/*}/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -m venv "$RUNNER_TEMP/se-lint"
        bin="$RUNNER_TEMP/se-lint/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/se-lint/Scripts"
        "$bin/python" -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

    - name: Check spelling
      shell: bash
      # Inputs arrive as variables, so that the shell never reads them as code.
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PULL_REQUEST_BASE: ${{ github.event_name == 'pull_request' && github.event.pull_request.base.sha || '' }}
        PATHS: ${{ inputs.paths }}
        CHANGED_SINCE: ${{ inputs.changed-since }}
        ARGS: ${{ inputs.args }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/*}/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        # A pull request's base.sha can be older than the base of the merge commit that is checked out.
        if [ -n "$CHANGED_SINCE" ] && [ "$CHANGED_SINCE" = "$PULL_REQUEST_BASE" ] &&
          [ "$(git rev-parse HEAD)" = "$GITHUB_SHA" ] && git rev-parse --quiet --verify HEAD^2 >/dev/null; then
          CHANGED_SINCE=HEAD^1
        fi
        bin="$RUNNER_TEMP/se-lint/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/se-lint/Scripts"
        read -r -d '' -a arguments <<<"$ARGS" || true
        [ -z "$CHANGED_SINCE" ] || arguments+=("--changed-since=$CHANGED_SINCE")
        while IFS= read -r path; do
          [ -z "$path" ] || arguments+=("${path/#-/./-}")
        done <<<"$PATHS"
        "$bin/se-lint" --format github "${arguments[@]}"
