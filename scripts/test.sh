#!/usr/bin/env bash
# Installs what the tests need, builds everything, and runs them.
#
#   scripts/test.sh [PRESET [CMAKE_OPTION...]]     release (default), debug or sanitize
#
# If BITDOKU_REFERENCE_DATA names a folder of outside corpora with their answers, those are checked too.
set -euo pipefail
cd "$(dirname "$0")/.."
preset=${1:-release}

scripts/install-packages.sh libgtest-dev libbenchmark-dev
cmake --preset "$preset" "${@:2}"
cmake --build --preset "$preset"
ctest --preset "$preset" --parallel "$(nproc)"
