# docs/install.md says how to make a release. Each registry has a job of its own, so that one that
# failed can be run again alone.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the version, and the changelog has it
        run: .ci/release-notes "$GITHUB_REF_NAME"

  ci:
    needs: version
    uses: ./.github/workflows/ci.yml

  github:
    needs: ci
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: "*-*-*"
          path: built
      - name: Gather the packages, with their checksums
        run: |
          mkdir dist
          # Every platform builds the same front package for npm. That of Linux is kept.
          for platform in built/* built/x86_64-unknown-linux-musl; do cp "$platform"/* dist/; done
          cd dist
          sha256sum -- * >../SHA256SUMS
          mv ../SHA256SUMS .
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/
          overwrite: true
      - name: Attach them to the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          .ci/release-notes "$GITHUB_REF_NAME" >notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file notes.md

  crates-io:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo publish --workspace --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}

  pypi:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: mkdir dist && mv ./*.whl dist/
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          skip-existing: true

  npm:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - name: Publish the binaries, and then the package that depends on them
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          version=${GITHUB_REF_NAME#v}
          for file in dsh-mend-*-"$version".tgz "dsh-mend-$version.tgz"; do
            published=$(npm view "${file%-"$version".tgz}@$version" version 2>/dev/null || true)
            [ "$published" = "$version" ] || npm publish "./$file"
          done
