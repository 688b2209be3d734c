name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, system: linux, programs: dist/Learnarium, screen: xvfb-run -a }
          - { os: windows-latest, system: windows, programs: dist/Learnarium, suffix: .exe }
          - { os: macos-latest, system: macos, programs: dist/Learnarium.app/Contents/MacOS }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: matrix.system == 'linux'
        run: |
          sudo apt-get update && sudo apt-get install -y xvfb
          echo SDL_FRAMEBUFFER_ACCELERATION=0 >> "$GITHUB_ENV"
      - if: matrix.system == 'windows'
        run: choco install innosetup --no-progress -y
      - name: Build
        run: |
          pip install --extra-index-url https://download.pytorch.org/whl/cpu -e ".[package]"
          pyinstaller --noconfirm build.spec
      - name: Start it
        run: >
          ${{ matrix.screen }} python .ci/try_app.py
          ${{ matrix.programs }}/learnarium-console${{ matrix.suffix }}
          ${{ matrix.programs }}/Learnarium${{ matrix.suffix }}
      - name: Pack it
        run: packaging/pack.sh
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/Learnarium-*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" Learnarium-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
