#!/usr/bin/env bash
# Tests the thesaurus's static site in Debian's Chromium.
set -euo pipefail

if ! command -v chromium >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium
fi

pytest -m e2e tests/site
