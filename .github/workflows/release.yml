name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, suffix: "" }
          - { os: macos-latest, target: aarch64-apple-darwin, suffix: "" }
          - { os: macos-latest, target: x86_64-apple-darwin, suffix: "" }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      BINARY: rstat${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - run: tar -czf "rstat-$TARGET.tar.gz" LICENSE README.md -C "target/$TARGET/release" "$BINARY"
      - uses: actions/upload-artifact@v4
        with:
          name: rstat-${{ matrix.target }}
          path: rstat-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes rstat-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
