name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      CGO_ENABLED: "0"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Install
        id: install
        run: go install ./cmd/etymon
      - name: Run the quickstart, and again from the cache
        run: |
          etymon run examples/quickstart --out results
          grep $'^téléfon\trus\t' results/origins.tsv
          etymon run examples/quickstart --out results --cached
      - name: Test
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: go test -timeout 30m ./...
