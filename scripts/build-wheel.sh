#!/bin/bash
# Makes a manylinux wheel in build/wheelhouse that holds every library it needs, and tries it.
# It runs on systems whose glibc is as new as this one's.
#
#   scripts/build-wheel.sh [WHEEL]    from the sources, or from a wheel that `pip wheel .` made
#
# PYTHON chooses the interpreter that the wheel is for (default: python3).
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
plain=${1:+$(realpath "$1")}
"$source/scripts/install-packages.sh" python3-dev python3-venv
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"${PYTHON:-python3}" -m venv venv
PATH=$scratch/venv/bin:$PATH
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1
pip install --no-compile auditwheel patchelf wheel
if [ -z "$plain" ]; then
  pip wheel "$source" --no-deps --wheel-dir plain
  plain=$(echo plain/*.whl)
fi

# auditwheel would miss libarchive, which is loaded on demand, and would count on the system's Expat
# unless it has another name.
wheel unpack "$plain" --dest unpacked >/dev/null
module=$(echo unpacked/*/bitdoku/_core*.so)
mkdir renamed linked
cp "$(ldd "$module" | awk '/libexpat/ { print $3 }')" renamed/libownexpat.so.1
patchelf --set-soname libownexpat.so.1 renamed/libownexpat.so.1
patchelf --replace-needed libexpat.so.1 libownexpat.so.1 "$module"
patchelf --add-needed libarchive.so.13 "$module"
wheel pack unpacked/* --dest-dir linked >/dev/null
LD_LIBRARY_PATH=$scratch/renamed auditwheel repair linked/*.whl --wheel-dir repaired
auditwheel show repaired/*.whl

# Of the system's libraries, it may use only the C and C++ runtimes and zlib, which Python needs too.
pip install --no-compile repaired/*.whl
ldd venv/lib/*/site-packages/bitdoku/_core*.so | grep -F '=>' | grep -Fv bitdoku.libs >system
if grep -Ev '\blib(c|m|dl|rt|pthread|stdc\+\+|gcc_s|z)\.so' system; then
  echo "$0: the wheel still needs the libraries above" >&2
  exit 1
fi
bitdoku generate -n 100 -q -o puzzles.npz
LD_DEBUG=files bitdoku validate puzzles.npz -q -o findings.csv.zst 2>loaded
if grep -F libarchive.so loaded; then
  echo "$0: the wheel loaded the system's libarchive" >&2
  exit 1
fi

mkdir -p "$source/build/wheelhouse"
cp -v repaired/*.whl "$source/build/wheelhouse"
