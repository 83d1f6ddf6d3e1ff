name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # The runner's image has PowerShell already.
      - run: sudo apt-get update && sudo apt-get install --yes zsh
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: echo "CODEX_KIT_NODE_24=$(command -v node)" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: .ci/run
