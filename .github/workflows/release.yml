# A tag such as v0.1.0 drafts a release, for a maintainer to publish. Run by hand, it only builds the archives.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest runner, so that the program asks for no glibc newer than 2.35.
          - { runner: ubuntu-22.04, name: linux-x86_64, program: kanto }
          # With the C runtime built in, no redistributable need be installed.
          - { runner: windows-2022, name: windows-x86_64, program: kanto.exe, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      PROGRAM: target/release/${{ matrix.program }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Build
        run: |
          source scripts/setup.sh
          if [[ $RUNNER_OS == Linux ]]; then need_packages "${BUILD_PACKAGES[@]}"; fi
          need_rust
          cargo build --locked --release

      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: test "$("$PROGRAM" --version)" = "kanto ${GITHUB_REF_NAME#v}"

      - name: Check that it records a run and repeats it
        run: |
          "$PROGRAM" sim --seconds 5 --record "$RUNNER_TEMP/run.mcap"
          "$PROGRAM" verify "$RUNNER_TEMP/run.mcap"
          "$PROGRAM" verify assets/demo.mcap

      - name: Pack
        env:
          PLATFORM: ${{ matrix.name }}
        run: |
          name=$("$PROGRAM" --version | tr ' ' -)-$PLATFORM
          scripts/bundle "$PROGRAM" "target/bundle/$name"
          cd target/bundle
          if [[ $RUNNER_OS == Windows ]]; then 7z a "$name.zip" "$name"; else tar -czf "$name.tar.gz" "$name"; fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            target/bundle/*.zip
            target/bundle/*.tar.gz
          if-no-files-found: error

  draft:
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
        run: |
          sha256sum kanto-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes \
            kanto-* SHA256SUMS
