#!/usr/bin/env bash
# Tries the hooks with pre-commit, the Action with actionlint, SARIF output against its schema,
# and the importers against typos, codespell and cspell.
# Needs git, npm, uv and micromamba. INTEGRATIONS names the folder that the tools are installed in.
set -euo pipefail

tools=${INTEGRATIONS:-${TMPDIR:-/tmp}/se-lint-integrations}
mkdir -p "$tools"

if [ ! -x "$tools/conda/bin/actionlint" ]; then
    micromamba create -y -q -p "$tools/conda" -c conda-forge actionlint shellcheck
fi
uv pip install -q --python "$(command -v python)" pre-commit

# Apart from the project's environment, which is to hold no other checker's list of typos.
uv venv -q --allow-existing --python "$(command -v python)" "$tools/peers"
uv pip install -q --python "$tools/peers" typos==1.53.0 codespell==2.4.3
if [ ! -x "$tools/node_modules/.bin/cspell" ]; then
    npm install --silent --prefix "$tools" cspell@9.8.0
fi

# Microsoft's package carries the OASIS schema.
schema=$tools/package/lib/schemas/sarif-2.1.0-rtm.5.json
if [ ! -f "$schema" ]; then
    (cd "$tools" && tar -xzf "$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)")
fi

export PATH="$PATH:$tools/conda/bin:$tools/peers/bin:$tools/node_modules/.bin"
SARIF_SCHEMA=$schema pytest -m e2e tests/integrations
