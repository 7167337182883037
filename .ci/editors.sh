#!/usr/bin/env bash
# Checks and packages the VS Code extension, then tests it and the manual's set-ups in real editors.
# Needs Debian, Node.js, uv, micromamba and the project's environment. EDITORS names where the editors go.
set -euo pipefail
cd "$(dirname "$0")/.."

editors=${EDITORS:-${TMPDIR:-/tmp}/se-lint-editors}

if ! command -v chromium >/dev/null || ! command -v tmux >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium tmux
fi
if [ ! -x "$editors/bin/code-server" ]; then
    micromamba create -y -q -p "$editors" -c conda-forge code-server=4.114 nvim=0.12 helix=25.07 emacs=30
fi

for script in vsix lint typecheck test; do
    npm --prefix vscode-client run "$script"
done

# Last on PATH, because the folder also holds a Node.js and may hold a Python.
PATH="$PATH:$editors/bin" pytest -m e2e tests/editors tests/lsp
