# Builds wobble.3dsx and wobble.cia, and attaches them to the release of a tag such as v0.1.0.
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
    container: devkitpro/devkitarm:20260610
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
        run: cargo 3ds build --release --locked

      - uses: actions/upload-artifact@v4
        with:
          name: program
          path: |
            host-3ds/target/armv6k-nintendo-3ds/release/wobble.3dsx
            host-3ds/target/armv6k-nintendo-3ds/release/wobble.elf
          if-no-files-found: error

  # This job runs outside the container, because the two tools need the glibc of Ubuntu 24.04.
  pack:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4

      - uses: actions/download-artifact@v4
        with:
          name: program

      - name: Install makerom and bannertool
        working-directory: ${{ runner.temp }}
        run: |
          curl --fail --silent --show-error --location --output makerom.zip \
            https://github.com/3DSGuy/Project_CTR/releases/download/makerom-v0.19.0/makerom-v0.19.0-ubuntu_x86_64.zip
          curl --fail --silent --show-error --location --output bannertool.tar.gz \
            https://github.com/carstene1ns/3ds-bannertool/releases/download/1.2.3/bannertool-1.2.3-linux.tar.gz
          sha256sum --check <<END
          287b809dec064e0ad597e3d272c49ecb7eed41693d5ee6fef9d8a8aa24c2497e  makerom.zip
          748519d200519db18e9fd00c332ac32f5411e41230258291e89953a76c1f7155  bannertool.tar.gz
          END
          unzip makerom.zip -d bin
          tar --extract --file bannertool.tar.gz --directory bin --strip-components 1
          chmod +x bin/makerom bin/bannertool
          echo "$PWD/bin" >> "$GITHUB_PATH"

      - name: Pack the .cia
        run: host-3ds/cia/pack wobble.elf wobble.cia

      - name: Check that each file is under 4 MB
        run: |
          wc --bytes wobble.3dsx wobble.cia
          test "$(wc --bytes < wobble.3dsx)" -lt 4000000
          test "$(wc --bytes < wobble.cia)" -lt 4000000

      - uses: actions/upload-artifact@v4
        with:
          name: wobble
          path: |
            wobble.3dsx
            wobble.cia
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: wobble

      - name: Attach the files, making the release if there is none
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload --clobber "$GITHUB_REF_NAME" wobble.3dsx wobble.cia
