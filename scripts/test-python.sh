#!/bin/bash
# Builds the wheel, installs it with its extras into build/venv, and tests what was installed.
# Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-packages.sh python3-dev python3-venv
python3 -m venv build/venv
pip=(build/venv/bin/pip --quiet --disable-pip-version-check)
"${pip[@]}" install --no-compile scikit-build-core pybind11 pytest pandas

# With the depth and the flags of build/release, a compiler cache has most objects already.
werror=$(grep -s ^BITDOKU_WERROR: build/release/CMakeCache.txt | cut -d= -f2 || true)
export CXX=${CXX:-c++}  # as CMake would choose; otherwise it is the one that built Python
rm -rf build/dist
"${pip[@]}" wheel . --no-deps --no-build-isolation --wheel-dir build/dist \
  --config-settings build-dir=build/wheel \
  --config-settings cmake.define.CMAKE_EXPORT_COMPILE_COMMANDS=ON \
  --config-settings "cmake.define.BITDOKU_WERROR=${werror:-OFF}"

wheel=$(echo build/dist/bitdoku-*.whl)
python3 -m zipfile -l "$wheel" | grep NOTICES
"${pip[@]}" install --no-compile "${wheel}[parquet,cluster]"
"${pip[@]}" install --no-deps --force-reinstall "$wheel"

build/venv/bin/pytest --quiet "$@"
