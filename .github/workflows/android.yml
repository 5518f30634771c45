name: Android package

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-24.04
    timeout-minutes: 180  # OpenCV and NumPy are compiled
    steps:
      - uses: actions/checkout@v4
      # Android refuses an update that is signed with another key, and uninstalling removes the saved games.
      - name: Fetch the signing key
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
        run: |
          if [ -z "$KEYSTORE" ]; then
            echo "::error::Set the secrets that docs/android.md names."
            exit 1
          fi
          base64 --decode <<< "$KEYSTORE" > "$RUNNER_TEMP/daifugo.keystore"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.buildozer
            .buildozer
          key: buildozer-${{ hashFiles('buildozer.spec') }}
      - name: Install the build tools
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake autopoint ccache cmake gettext libffi-dev libltdl-dev \
            libssl-dev libtool patch pkg-config unzip zip zlib1g-dev
          pip install buildozer==1.6.0 setuptools
      - name: Build
        env:
          P4A_RELEASE_KEYSTORE: ${{ runner.temp }}/daifugo.keystore
          P4A_RELEASE_KEYSTORE_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          P4A_RELEASE_KEYALIAS: daifugo
          P4A_RELEASE_KEYALIAS_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: buildozer android release
      - uses: actions/upload-artifact@v4
        with:
          name: daifugo-referee-apk
          path: bin/*.apk
          if-no-files-found: error
