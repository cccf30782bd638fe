#!/usr/bin/env bash
# Builds the program from the debug preset, linked so that a breach of the one-definition rule is an
# error, and checks that it answers as the release build does. Run scripts/test.sh first.
set -euo pipefail
cd "$(dirname "$0")/.."

# Line numbers are enough here, and are quicker to build than full debugging information.
cmake --preset debug -DBITDOKU_CHECK_ODR=ON -DCMAKE_CXX_FLAGS_DEBUG=-g1
cmake --build --preset debug --target bitdoku

while read -ra arguments; do
  echo "bitdoku ${arguments[*]}"
  build/debug/bitdoku "${arguments[@]}" >build/debug/output
  build/release/bitdoku "${arguments[@]}" | cmp - build/debug/output
done <<'COMMANDS'
solve -q datasets/sample.csv datasets/sample.jsonl datasets/easy.txt
solve -q --engine propagate --keep --to jsonl datasets/sample.csv
validate -q --require distinct datasets/sample.csv
analyze -q --columns rating,minlex datasets/sample.jsonl
dedupe -q datasets/sample.csv
generate -q -n 3 --seed 1
sniff datasets/sample.csv
COMMANDS
