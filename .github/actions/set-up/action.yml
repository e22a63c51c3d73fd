name: Set up
description: Installs Node, the packages and Electron, and restores the converted matching models.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v5
      with:
        node-version: 26
        cache: npm
    - uses: actions/cache@v5
      with:
        path: .cache/models
        key: models-${{ hashFiles('build/matching-model.ts', 'build/matching-model/**') }}
    - shell: bash
      run: |
        echo "SKILLDESK_MODEL_CACHE=.cache/models" >> "$GITHUB_ENV"
        npm ci
        npm run setup
    - name: Let Chromium's sandbox run from a folder that no package has installed
      if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
        sudo apt-get update -qq
        sudo apt-get install -y -qq fonts-noto-cjk
