#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that are missing, as root or through sudo.
#
#   scripts/install-packages.sh [PACKAGE...]     what the build needs, and these as well
set -euo pipefail

packages=(g++ cmake ninja-build libtbb-dev libsimdjson-dev libcli11-dev libfmt-dev zlib1g-dev
  libisal-dev libarchive-dev libzstd-dev libexpat1-dev libxxhash-dev libcadical-dev
  nlohmann-json3-dev "$@")

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. Going on in the hope that these are here: ${packages[*]}" >&2
  exit 0
fi

missing=()
for package in "${packages[@]}"; do
  status=$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null || true)
  grep -qx installed <<<"$status" || missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

as_root=()
[ "$(id -u)" -eq 0 ] || as_root=(sudo)
echo "Installing ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
