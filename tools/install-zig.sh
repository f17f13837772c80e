#!/bin/sh
# install-zig.sh FOLDER: sees that `zig` is the version that `make package` needs. The caller has put
# FOLDER/bin first in PATH, and conda-forge's build goes there if the machine has micromamba.
set -eu

version=0.15.2
[ "$(zig version 2>/dev/null)" != $version ] || exit 0

if ! command -v micromamba >/dev/null; then
  echo "make package needs Zig $version in PATH, or micromamba to install it. See docs/install.md." >&2
  exit 1
fi
echo "Installing Zig $version in $1"
micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge zig=$version
