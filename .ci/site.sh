#!/usr/bin/env bash
# Tests the thesaurus's static site in Debian's Chromium and Firefox, with axe-core for accessibility.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v chromium >/dev/null || ! command -v firefox-esr >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium firefox-esr
fi
npm install --prefix tests/site --no-save --no-package-lock --silent axe-core@4.14.1

pytest -m e2e tests/site
