name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup update stable --no-self-update && rustup default stable
      - run: .ci/run
      - run: .ci/full

  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x64, binary: babalint }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64, binary: babalint }
          - { runner: macos-15-intel, platform: darwin-x64, binary: babalint }
          - { runner: macos-latest, platform: darwin-arm64, binary: babalint }
          - { runner: windows-latest, platform: win32-x64, binary: babalint.exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup update stable --no-self-update && rustup default stable
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: .ci/with-old-glibc npm run vsix && .ci/check-glibc target/release/babalint
      - if: runner.os != 'Linux'
        run: npm run vsix
      - name: Try the binary, and pack it
        env:
          BINARY: target/release/${{ matrix.binary }}
          NAME: babalint-${{ matrix.platform }}
        run: |
          "$BINARY" check course/levels
          mkdir -p "$NAME" dist
          cp "$BINARY" LICENSE "$NAME"
          "$BINARY" man >"$NAME/babalint.1"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
          mv babalint.vsix "dist/$NAME.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/*

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [check, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: .ci/finish-release dist "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
