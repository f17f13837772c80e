# Builds the npm tarball with `make package`, and tests it on each platform that it has binaries for. The
# tarball is kept as the run's artifact. Nothing is published.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # npm clones the checkout, to test installing from git.
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2 # With which make installs Zig and the newest Node.
      - run: make test-package
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: |
            rastra-*.tgz
            build/pictures.txt
          if-no-files-found: error

  install:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        image: ['node:20-slim', 'node:slim', 'node:20-alpine', 'node:alpine', 'almalinux:8'] # The last has glibc 2.28.
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: package
      # Not as the job's `container`, since actions do not run in Alpine on arm64.
      - name: Install and use the tarball
        env:
          IMAGE: ${{ matrix.image }}
        run: |
          docker run --rm --user 0 --volume "$PWD:/rastra" --workdir /rastra \
            --env RASTRA_PACKAGE="/rastra/$(echo rastra-*.tgz)" --env RASTRA_PICTURES=/rastra/build/pictures.txt \
            "$IMAGE" sh -ec '
              command -v node || dnf module install --assumeyes nodejs:22
              npm ci --ignore-scripts
              node --test tests/package/installed.test.js'
