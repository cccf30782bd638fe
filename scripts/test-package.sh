#!/bin/bash
# Tests what a finished build installs: the program, the manual, the CMake package and the .deb.
#   scripts/test-package.sh [BUILD]    (default: build/release)
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
build=$(realpath "${1:-$source/build/release}")
"$source/scripts/install-packages.sh" dpkg-dev file groff-base
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR
cd "$scratch"

# Prints the blocks of one language in docs/library.md.
example() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$source/docs/library.md"; }

cmake --install "$build" --prefix "$scratch/prefix" >/dev/null
prefix/bin/bitdoku generate -n 100 --seed 1 -q -o puzzles.csv

echo "find_package, with the example in docs/library.md"
mkdir example
example cmake >example/CMakeLists.txt
example cpp >example/main.cpp
cmake -S example -B example/build -DCMAKE_PREFIX_PATH="$scratch/prefix" \
  -DCMAKE_CXX_FLAGS="-Wall -Wextra -Wpedantic -Werror" >/dev/null
cmake --build example/build >/dev/null
diff <(example text) <(example/build/example puzzles.csv)

echo "the library shows its interface and nothing else"
nm --dynamic --defined-only --demangle "$(find prefix -name libbitdoku.so)" >symbols
grep -q 'bitdoku::v1::solve(' symbols
diff /dev/null <(grep -v ' T bitdoku::v1::' symbols)
diff /dev/null <(grep -rh '#include' prefix/include | grep -v '^#include <[a-z_]*>$')

echo "add_subdirectory adds no flag, test, program or install rule"
sed -i "s|^find_package.*|enable_testing()\nadd_subdirectory($source bitdoku)|" example/CMakeLists.txt
cmake -S example -B nested -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
grep '"command".*example/main.cpp' nested/compile_commands.json >own-flags
diff /dev/null <(grep -E -e ' -(W|O|f|D)|/engine|/io|/operations' own-flags)
grep -q -e '-O3.*/bitslice/' nested/compile_commands.json
diff /dev/null <(grep -E "$source/(tests|cli|bench)/" nested/compile_commands.json)
cmake --install nested --prefix nested-prefix >/dev/null
test ! -e nested-prefix

echo "the man page and the completions"
groff -man -ww -Tascii -P-cbou prefix/share/man/man1/bitdoku.1 >manual 2>warnings
diff /dev/null warnings
grep -q -e '--puzzle-field FIELD' manual
bash_completes() {
  COMP_WORDS=(bitdoku "$@")
  COMP_CWORD=$#
  # shellcheck source=/dev/null
  . prefix/share/bash-completion/completions/bitdoku
  _bitdoku
  echo "${COMPREPLY[*]}"
}
test "$(bash_completes val)" = validate
test "$(bash_completes count --li)" = --limit
test "$(bash_completes solve --engine d)" = dlx
if command -v zsh >/dev/null; then zsh -n prefix/share/zsh/site-functions/_bitdoku; fi
if command -v fish >/dev/null; then
  test "$(fish -N -c 'source prefix/share/fish/vendor_completions.d/bitdoku.fish
    complete -C "bitdoku solve --engine d"' | cut -f1)" = dlx
fi

echo "the .deb depends on the package of each library that it loads"
cpack --config "$build/CPackConfig.cmake" -B deb >/dev/null
dpkg-deb --extract deb/bitdoku_*.deb root
grep -q CaDiCaL root/usr/share/doc/bitdoku/NOTICES
root/usr/bin/bitdoku validate -q puzzles.csv >/dev/null
depends=$(dpkg-deb --field deb/bitdoku_*.deb Depends)
libraries=$(objdump -p root/usr/bin/bitdoku "$(find root -name libbitdoku.so)" |
  awk '$1 == "NEEDED" { print $2 }' | sort -u)
test -n "$libraries"
for library in $libraries; do
  owners=$(dpkg-query --search "*/$library" | cut -d: -f1)
  grep -qwF "$owners" <<<"$depends" || { echo "nothing in Depends gives $library" >&2; exit 1; }
done
echo "$depends"
