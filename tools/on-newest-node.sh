#!/bin/sh
# on-newest-node.sh FOLDER COMMAND...: runs COMMAND with conda-forge's newest Node, and its npm, first in PATH.
# They are installed in FOLDER once. A machine without micromamba is told that COMMAND was skipped.
set -eu

folder=$1
shift

if [ ! -x "$folder/bin/node" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "Skipping the test on the newest Node, since it takes micromamba to install that."
    exit 0
  fi
  echo "Installing the newest Node in $folder"
  micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge nodejs
fi

PATH=$folder/bin:$PATH
echo "On Node $(node --version)"
exec "$@"
