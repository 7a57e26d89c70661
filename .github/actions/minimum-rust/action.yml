name: Minimum Rust
description: Makes the `rust-version` of Cargo.toml the default toolchain

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
        rustup toolchain install "$version" --profile minimal
        rustup default "$version"
