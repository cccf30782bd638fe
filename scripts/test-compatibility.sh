#!/usr/bin/env bash
# Checks that programs written against earlier releases still work. FOLDER holds them: `check`,
# which takes the program's path, and program.py and program.cpp; their data is in FOLDER/../data.
# Run scripts/test.sh and scripts/test-python.sh first.
#
#   scripts/test-compatibility.sh FOLDER
set -euo pipefail
folder=$(realpath "$1")
cd "$(dirname "$0")/.."

"$folder/check" build/release/bitdoku
build/venv/bin/python "$folder/program.py"

library=$PWD/build/release/library
"${CXX:-c++}" -std=c++20 -Ilibrary/include "$folder/program.cpp" -o build/released-program \
  -L"$library" -Wl,-rpath,"$library" -lbitdoku
build/released-program "$folder/../data/formats/not-unique.csv"
