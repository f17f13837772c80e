#!/bin/sh
# fetch-arm64-cmocka.sh FILE: saves Debian's arm64 build of the cmocka library as FILE. It comes from the
# machine's own package sources, through lists of its own, so this needs no root and installs nothing.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$(dirname "$1")"

apt_for_arm64() {
  apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" \
    -o Dir::State::Lists="$work/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$work" "$@"
}

echo "Fetching cmocka for arm64"
apt_for_arm64 update
(cd "$work" && apt_for_arm64 download libcmocka0 && dpkg-deb --extract libcmocka0_*.deb .)
cp -L "$work/usr/lib/aarch64-linux-gnu/libcmocka.so.0" "$1"
