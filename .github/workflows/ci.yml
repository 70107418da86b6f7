# Not yet run on GitHub. The variable SHARED_REPOSITORY names the repository that holds the shared test material.
name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
        with:
          path: compileml4j
          fetch-depth: 0
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SHARED_REPOSITORY }}
          path: shared
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            25
            17
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: SECOND_JAVA_HOME="$JAVA_HOME_25_X64" bash compileml4j/.ci/run
