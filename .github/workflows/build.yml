name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux that Qt supports, because a frozen app runs only on its own glibc or newer.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Test, build and self-test (Linux)
        if: runner.os == 'Linux'
        run: .ci/run

      - name: Test, build and self-test (macOS)
        if: runner.os == 'macOS'
        run: |
          scripts/test
          scripts/package
          "dist/Markov Studio.app/Contents/MacOS/markov-gui" --self-test

      - name: Test, build and self-test (Windows)
        if: runner.os == 'Windows'
        shell: cmd
        run: |
          call scripts\test.cmd || exit /b 1
          call scripts\package.cmd || exit /b 1
          start /wait "" dist\markov-gui\markov-gui.exe --self-test
          exit /b %errorlevel%

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.tar.xz
            dist/*.deb
            dist/*.zip
            dist/*.dmg

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: downloads
          merge-multiple: true
      - name: Attach the downloads to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
