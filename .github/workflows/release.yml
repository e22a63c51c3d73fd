name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      SKILLDESK_RELEASE_URL: ${{ github.server_url }}/${{ github.repository }}/releases/latest
      SKILLDESK_MAINTAINER: ${{ vars.SKILLDESK_MAINTAINER || github.repository_owner }}
    steps:
      - uses: actions/checkout@v5
      - name: The tag must be the version in package.json
        run: test "$GITHUB_REF_NAME" = "v$(jq -j .version package.json)"
      - uses: ./.github/actions/set-up
      - if: runner.os == 'Linux'
        run: npm run package && npm pack --pack-destination release
      - if: runner.os == 'macOS'
        run: npm run package
        env:
          CSC_LINK: ${{ secrets.MAC_CERTIFICATE }}
          CSC_KEY_PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
      - if: runner.os == 'Windows'
        run: npm run package
        env:
          WIN_CSC_LINK: ${{ secrets.WINDOWS_CERTIFICATE }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
      - uses: actions/upload-artifact@v5
        with:
          name: installers-${{ runner.os }}
          path: |
            release/skill-desk-*
            release/latest*.yml
          compression-level: 0
          if-no-files-found: error

  smoke:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, file: .AppImage }
          - { os: ubuntu-24.04, file: .deb }
          - { os: ubuntu-24.04, file: .tar.gz }
          - { os: ubuntu-24.04, file: .tgz }
          - { os: macos-15, file: -arm64.dmg }
          - { os: macos-15, file: -arm64.zip }
          - { os: macos-15-intel, file: -x64.dmg }
          - { os: macos-15-intel, file: -x64.zip }
          - { os: windows-2025, file: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/set-up
      - uses: actions/download-artifact@v6
        with:
          name: installers-${{ runner.os }}
          path: release
      - run: .github/install-and-test.sh "$PWD"/release/*"$FILE"
        env:
          FILE: ${{ matrix.file }}

  publish:
    needs: [test, smoke]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: installers-*
          merge-multiple: true
      - name: Publish, with a version such as 1.2.0-beta.1 kept away from updates
        run: |
          sums=$(sha256sum skill-desk-*)
          echo "$sums" > SHA256SUMS
          [[ $GITHUB_REF_NAME == *-* ]] && prerelease=true || prerelease=false
          gh release create "$GITHUB_REF_NAME" ./* --verify-tag --generate-notes --prerelease="$prerelease"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
