name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Build the binary and try it
        run: |
          cargo install --locked --path crates/gridways-cli --root stage
          test "$(stage/bin/gridways walks count --to 7,7 --steps 10)" = 515813
          cp README.md LICENSE-APACHE LICENSE-MIT stage/bin
          mkdir dist
          tar -czf dist/gridways-${{ matrix.target }}.tar.gz -C stage/bin .
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist --target-dir target-wheel
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -c "from gridways import walks; assert walks.count(to=(7, 7), steps=10) == 515813"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  npm:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: scripts/build-js
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: target/js/*.tgz

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [build, npm]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
