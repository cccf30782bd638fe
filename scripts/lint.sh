#!/usr/bin/env bash
# Checks all C++ with clang-format and clang-tidy, all Python with ruff, and the package with mypy.
# Run scripts/test-python.sh first: it makes the build folder and the environment that this uses.
set -euo pipefail
cd "$(dirname "$0")/.."

# Formatting differs between releases, and older clang-tidy spends minutes on system headers.
llvm=22
scripts/install-packages.sh "clang-format-$llvm" "clang-tidy-$llvm" shellcheck
build/venv/bin/pip install --quiet ruff mypy

git ls-files -z '*.cpp' '*.hpp' | xargs -0 "clang-format-$llvm" --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
build/venv/bin/ruff format --check
build/venv/bin/ruff check
build/venv/bin/mypy

# clang cannot read g++'s precompiled headers. A folder at a time, it reads the system's only once.
cmake --preset release -B build/lint -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DBITDOKU_PYTHON=ON \
  -DPython_EXECUTABLE="$PWD/build/venv/bin/python" \
  -Dpybind11_DIR="$(build/venv/bin/python -m pybind11 --cmakedir)" >/dev/null
cp tests/.clang-tidy build/lint/tests/  # it looks for its settings above the joined files
sed -n 's/^ *"file": "\(.*\)".*/\1/p' build/lint/compile_commands.json | sort -u |
  xargs -P "$(nproc)" -n 1 "clang-tidy-$llvm" -p build/lint --quiet \
    --extra-arg=-Wno-unknown-warning-option
# The fuzz target is in no ordinary build, so its flags are given here.
"clang-tidy-$llvm" --quiet tests/fuzz/fuzz_target.cpp -- \
  -std=c++20 -Iengine -Iio -Itests -DBITDOKU_FAMILY='"text"'
