name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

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
      # The Pages workflow publishes these very files, if every job passes.
      - if: github.event_name == 'push'
        uses: actions/upload-artifact@v4
        with:
          name: page
          path: editors/web/dist
          if-no-files-found: error

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo test --locked --no-fail-fast
