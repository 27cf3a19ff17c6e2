# Builds wobble.3dsx, and attaches it to the release of a tag such as v0.1.0.
#
# This workflow has not run yet: it has only been linted. Remove this note after its first run.

name: 3DS

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: devkitpro/devkitarm
    defaults:
      run:
        working-directory: host-3ds
    steps:
      - uses: actions/checkout@v4

      - name: Install what bindgen and build scripts need
        run: apt-get update && apt-get install --yes --no-install-recommends build-essential clang libclang-dev

      - name: Install rustup
        run: |
          curl --proto '=https' --tlsv1.2 --fail --silent --show-error https://sh.rustup.rs |
            sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
          echo "$DEVKITARM/bin" >> "$GITHUB_PATH"

      - name: Install the nightly that rust-toolchain.toml pins, and cargo-3ds
        run: |
          rustup toolchain install
          cargo install --locked --version 0.1.5 cargo-3ds

      - name: Build
        run: cargo 3ds build --release

      - name: Check that the file is under 4 MB
        run: test "$(wc --bytes < target/armv6k-nintendo-3ds/release/wobble.3dsx)" -lt 4000000

      - uses: actions/upload-artifact@v4
        with:
          name: wobble.3dsx
          path: host-3ds/target/armv6k-nintendo-3ds/release/wobble.3dsx
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: wobble.3dsx

      - name: Attach the file, making the release if there is none
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload --clobber "$GITHUB_REF_NAME" wobble.3dsx
