name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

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
        # The oldest Ubuntu that lasts, since a bundle needs its build machine's glibc or newer.
        # macos-latest is Apple silicon, and so is its bundle.
        system: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Lint, test, build and try the bundle
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test, build and try the bundle
        if: runner.os != 'Linux'
        run: |
          python -m venv .venv
          export PATH="$PWD/.venv/bin:$PWD/.venv/Scripts:$PATH"
          python -m pip install --constraint packaging/constraints.txt --editable '.[test]'
          python -m pytest
          python packaging/build_bundle.py
          python -m pytest tests/bundle/smoke.py
      - name: Build and try the installer
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          export PATH="$PWD/.venv/Scripts:/c/Program Files (x86)/NSIS:$PATH"
          python packaging/build_installer.py
          python -m pytest tests/bundle/installer.py
      - uses: actions/upload-artifact@v7
        if: matrix.python == '3.13'
        with:
          name: bundle-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
            dist/*.exe
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach the bundles to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
