#!/usr/bin/env bash
# Installs what the build needs, builds build/release/bitdoku, and shows it at work.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-packages.sh
cmake --preset release
cmake --build --preset release --target bitdoku
bitdoku=build/release/bitdoku

echo
"$bitdoku" solve -q --to grid "$(head -n 1 datasets/hard.txt)"

echo
echo "Solving datasets/minimal.txt 200 times over, and proving each puzzle unique:"
copies=()
for _ in {1..200}; do copies+=(datasets/minimal.txt); done
"$bitdoku" solve --stats -o /dev/null "${copies[@]}"

echo
echo "Next: $bitdoku --help"
