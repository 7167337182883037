#!/usr/bin/env bash
# Installs from the wheel, the sdist and a git URL, without the builder's extra, and runs outside the checkout.
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
uv build -q --out-dir "$scratch/dist"
cd "$scratch"
echo 'It runs on andriod.' > notes.md

for source in dist/*.whl dist/*.tar.gz "git+file://$checkout"; do
    uv venv -q --clear --python "$(command -v python)" env
    uv pip install -q --python env "$source"
    status=0
    env/bin/se-lint --no-cache --format line notes.md > findings || status=$?
    test "$status" = 1
    grep -q 'should be `Android`' findings
    env/bin/se-thesaurus lookup js | grep JavaScript > /dev/null
    env/bin/se-lsp --version
done
