name: CI

on:
  push:
    branches: [main]
  pull_request:
  # A release runs all of this, and publishes what `package` has built.
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace

  minimum-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/minimum-rust
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace

  lanes:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` cannot fetch from a shallow clone.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      # A fixed Rust, so that a new lint cannot hold up a release.
      - uses: ./.github/actions/minimum-rust
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - name: Lint, test against real dsh and against crashes, and try the packages
        run: sudo env "PATH=$PATH" "HOME=$HOME" .ci/run lint conformance crash packages
      - name: Let the cache read what root has built
        run: sudo chown -R "$USER" target ~/.cargo

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
      CC_aarch64_unknown_linux_musl: musl-gcc
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: contains(matrix.target, 'musl')
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: rustup update stable
      - run: rustup target add ${{ matrix.target }}
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.target }}
      - run: pip install -r .ci/requirements.txt
      - run: python .ci/package.py ${{ matrix.target }}
      - name: Install the wheel and the npm packages, and start every name
        run: |
          pip install --no-index dist/*.whl
          npm install --prefix "$RUNNER_TEMP/npm" --offline ./dist/*.tgz
          for name in dsh-mend{,-seed,-validate,-recover,-prune,-migrate}; do
            "$name" --version
            "$RUNNER_TEMP/npm/node_modules/.bin/$name" --version
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/
          if-no-files-found: error
