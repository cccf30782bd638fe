#!/usr/bin/env bash
# Cross-compiles both 9x9 solvers and their tests for AArch64, where the portable builds become NEON,
# and runs them under qemu-user. No arm64 libraries are needed: GoogleTest is compiled from its
# sources, and fmt is used as headers.
#
#   scripts/test-aarch64.sh [GOOGLETEST_OPTION...]
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-packages.sh g++-aarch64-linux-gnu qemu-user googletest

googletest=/usr/src/googletest/googletest
build=build/aarch64
rm -rf "$build"
mkdir -p "$build/include"
ln -sfn /usr/include/fmt "$build/include/fmt"

compile() {
  local level=$1 source=$2
  aarch64-linux-gnu-g++ -std=c++20 "$level" -Wno-psabi -DFMT_HEADER_ONLY -Iengine -Itests \
    -I"$build/include" -I"$googletest" -I"$googletest/include" \
    -c "$source" -o "$build/${source//\//_}.o"
}
export -f compile
export build googletest

xargs --max-args 2 --max-procs "$(nproc)" bash -c 'compile "$@"' compile <<SOURCES
-O3 engine/bitslice/build_portable.cpp
-O0 engine/bitslice/kernel.cpp
-O3 engine/single/build_portable.cpp
-O0 engine/single/adaptive_kernel.cpp
-O0 engine/core/grid.cpp
-O0 tests/bitslice/kernel_test.cpp
-O0 tests/single/single_test.cpp
-Og tests/bitslice/wide_build.cpp
-O1 tests/support/puzzles.cpp
-O0 $googletest/src/gtest-all.cc
-O0 $googletest/src/gtest_main.cc
SOURCES

aarch64-linux-gnu-g++ -static-libstdc++ "$build"/*.o -o "$build/kernel_test"
qemu-aarch64 -L /usr/aarch64-linux-gnu "$build/kernel_test" --gtest_filter='-*/wide' "$@"
