name: Desktop downloads

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows-x64, runner: windows-2022, program: dist/daifugo/daifugo.exe }
          - { name: macos-arm64, runner: macos-15, program: dist/Daifugo.app/Contents/MacOS/daifugo }
          - { name: macos-x64, runner: macos-15-intel, program: dist/Daifugo.app/Contents/MacOS/daifugo }
          # The download needs a C library as new as the one that built it.
          - { name: linux-x64, runner: ubuntu-22.04, program: dist/daifugo/daifugo }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      UV_PYTHON: "3.13"
      UV_MANAGED_PYTHON: "1"
      MACOSX_DEPLOYMENT_TARGET: "13.0"
      ARCHIVE: daifugo-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Choose wheels for the oldest macOS, and not for the runner's
        if: runner.os == 'macOS'
        run: echo "WHEELS_FOR=$(uname -m | sed s/arm64/aarch64/)-apple-darwin" >> "$GITHUB_ENV"
      - name: Build
        run: |
          uv sync --group release ${WHEELS_FOR:+--python-platform "$WHEELS_FOR"}
          uv run --no-sync pyinstaller release/daifugo.spec
      - name: Check
        run: uv run --no-sync python -m release.check_download ${{ matrix.program }}
      - name: Pack
        working-directory: dist
        run: |
          case "$RUNNER_OS" in
            Windows) 7z a "$ARCHIVE.zip" daifugo ;;
            macOS) ditto -c -k --keepParent Daifugo.app "$ARCHIVE.zip" ;;
            Linux) tar czf "$ARCHIVE.tar.gz" daifugo ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.ARCHIVE }}
          path: dist/${{ env.ARCHIVE }}.*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes daifugo-*
