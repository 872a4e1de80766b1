# A tag such as v0.1.0 drafts a release, for a maintainer to publish, and publishes the site.
# Run by hand, it only builds and tests.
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
  bundle:
    strategy:
      matrix:
        include:
          # The program needs the glibc that it was linked with, or a later one. This image has 2.35.
          - { system: linux, image: "ubuntu:22.04" }
          # The same cross-compiler as scripts/check-windows uses.
          - { system: windows, image: "debian:12" }
    runs-on: ubuntu-24.04
    container: ${{ matrix.image }}
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - name: Install what the checkout needs
        run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git

      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

      - run: scripts/bundle "$SYSTEM"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            target/bundle/*.zip
            target/bundle/*.tar.gz
          if-no-files-found: error

  run-archive:
    needs: bundle
    strategy:
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04 }
          - { system: windows, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: unpacked

      - name: Unpack
        working-directory: unpacked
        run: |
          if [[ $RUNNER_OS == Windows ]]; then
            7z x kanto-*.zip
          else
            tar --extract --file kanto-*.tar.gz
            # Every desktop has ALSA's library, but the runner does not.
            sudo apt-get update && sudo apt-get install --yes libasound2t64
          fi

      - name: Record a run, and verify it and a stored one
        working-directory: unpacked
        run: |
          cd kanto-*/
          ./kanto sim --seconds 5 --record run.mcap
          ./kanto verify run.mcap
          ./kanto verify ../../assets/demo.mcap

  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      # The skipped tests need Python's mcap, a GPU or ffmpeg. The Linux stand-ins for hardware are not compiled here.
      - name: Run the tests that need no rig
        run: |
          source scripts/setup.sh
          need_rust
          cargo test --locked --no-default-features -- --skip python
          cargo test --locked --test kanto -- desktop:: languages:: scene:: settings_files:: sound:: \
            --skip export:: --skip photo --skip doctor

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - run: scripts/web --build-only

      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  publish-site:
    if: github.ref_type == 'tag'
    needs: [site, run-archive, test]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  draft:
    if: github.ref_type == 'tag'
    needs: [run-archive, test]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: "{linux,windows}"
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum kanto-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes \
            kanto-* SHA256SUMS
