# Drives a real window on real Windows and macOS, which no other check can.
name: Self-test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  self-test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Build and test on Windows
        if: runner.os == 'Windows'
        shell: cmd
        run: call .\deskhand.cmd doctor --self-test > report.txt
      - name: Build and test on macOS
        if: runner.os == 'macOS'
        run: ./deskhand doctor --self-test > report.txt
      - name: Show the report, and require that nothing is lacking
        if: always()
        shell: bash
        run: |
          { echo '```'; cat report.txt; echo '```'; } | tee -a "$GITHUB_STEP_SUMMARY"
          grep -q '^ok *Elements' report.txt
          ! grep -qE '^(limited|broken)' report.txt
