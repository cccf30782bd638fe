#!/usr/bin/env bash
# Remakes the bundled datasets, byte for byte.
#
#   scripts/make-datasets.sh [FOLDER]     default: datasets/
#
# BITDOKU names the program; the default is build/release/bitdoku. The two mined sets take minutes,
# and are left out if QUICK is set.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
bitdoku=${BITDOKU:-$root/build/release/bitdoku}
folder=${1:-$root/datasets}
mkdir -p "$folder"

"$bitdoku" generate -n 2000 --seed 1 --rating 1-2 -o "$folder/easy.txt"
"$bitdoku" generate -n 5000 --seed 2 -o "$folder/minimal.txt"
"$bitdoku" generate -n 2000 --seed 3 --rating trial -o "$folder/hard.txt"
"$bitdoku" generate -n 100 --seed 4 --symmetry rotate180 --clues 28-36 -o "$folder/sample.csv"
"$bitdoku" generate -n 100 --seed 5 --columns puzzle,solution,clues -o "$folder/sample.jsonl"

if [ -n "${QUICK:-}" ]; then exit; fi
"$bitdoku" generate -n 100 --seed 6 --clues 18 -o "$folder/clues18.txt"
"$bitdoku" generate -n 100 --seed 7 --rating 15 -o "$folder/rating15.txt"
