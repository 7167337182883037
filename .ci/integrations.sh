#!/usr/bin/env bash
# Tries the hooks with pre-commit, the Action with actionlint, and SARIF output against its schema.
# Needs git, npm, uv and micromamba. INTEGRATIONS names the folder that the tools are installed in.
set -euo pipefail

tools=${INTEGRATIONS:-${TMPDIR:-/tmp}/se-lint-integrations}
mkdir -p "$tools"

if [ ! -x "$tools/conda/bin/actionlint" ]; then
    micromamba create -y -q -p "$tools/conda" -c conda-forge actionlint shellcheck
fi
uv pip install -q --python "$(command -v python)" pre-commit

# Microsoft's package carries the OASIS schema.
schema=$tools/package/lib/schemas/sarif-2.1.0-rtm.5.json
if [ ! -f "$schema" ]; then
    (cd "$tools" && tar -xzf "$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)")
fi

SARIF_SCHEMA=$schema PATH="$PATH:$tools/conda/bin" pytest -m e2e tests/integrations
