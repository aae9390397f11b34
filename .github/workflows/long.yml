name: long

# The tests that are too slow for every change.
on:
  schedule:
    - cron: "0 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install --yes make
      - run: make test-long STACK=debian
