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

# The fuzz target is in no ordinary build, so its definition is given here.
tidy() {
  xargs -0 -n 4 -P "$(nproc)" "clang-tidy-$llvm" -p "$1" --quiet \
    --extra-arg=-Wno-unknown-warning-option --extra-arg='-DBITDOKU_FAMILY="text"'
}
git ls-files -z '*.cpp' ':!python' | tidy build/release
git ls-files -z 'python/*.cpp' | tidy build/wheel
