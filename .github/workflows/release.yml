# Makes and tries every package, and leaves them as one artifact. It publishes nothing.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  packages:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, since the shared C libraries need a glibc as new as its own.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: |
          rustup default 1.95
          rustup target add wasm32-unknown-unknown
      - run: cargo xtask dist --all --try --target "$TARGET"
      - id: wheel
        run: echo "path=$(echo target/dist/*.whl)" >> "$GITHUB_OUTPUT"
      - name: Try the Action
        uses: ./
        with:
          package: ${{ steps.wheel.outputs.path }}
          args: check --format github corpus/rts/vault.rts
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/dist/trigc-*

  release:
    needs: packages
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum trigc-* > SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: .
