name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo test --workspace --locked

  wine:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: |
          rustup default 1.95
          rustup target add x86_64-pc-windows-gnu
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32
      - run: cargo xtask windows

  page:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - run: |
          rustup default 1.95
          rustup target add wasm32-unknown-unknown
      - run: cargo build --locked -p trigc && cargo xtask web
      - run: npm run lint && npm test && npm run test:compiler
        working-directory: crates/web
