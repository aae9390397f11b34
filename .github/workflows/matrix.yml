name: matrix

on: [push, pull_request]

permissions:
  contents: read

jobs:
  judge:
    strategy:
      fail-fast: false
      matrix:
        stack: [debian, conda]
        implementation:
          [python, r, r-repaired, matlab, matlab-gain-ratio, csharp,
           sklearn, sklearn-gini, rpart, rpart-article]
        include:
          - {stack: debian, implementation: weka, library: true}
          - {stack: debian, implementation: decision-tree-id-fork, library: true}
          - {stack: debian, implementation: chefboost, library: true}
          - {stack: debian, implementation: decision-tree, library: true}
    runs-on: ubuntu-latest
    container: ${{ matrix.stack == 'conda' && 'condaforge/miniforge3' || 'debian:12' }}
    env:
      STACK: ${{ matrix.stack }}
      NAME: ${{ matrix.implementation }}
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install --yes make
      - run: make setup
      - if: matrix.library
        run: reference/libraries/install.sh "$NAME"
      - run: >-
          scripts/in-stack.sh "$STACK" id3check run "$NAME"
          --json "results/$NAME-$STACK.json" --junit "results/$NAME-$STACK.xml"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: results-${{ matrix.implementation }}-${{ matrix.stack }}
          path: results/

  report:
    needs: judge
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install .
      - uses: actions/download-artifact@v7
        with:
          pattern: results-*
          path: results
          merge-multiple: true
      - run: id3check report results/*.json --markdown "$GITHUB_STEP_SUMMARY" --html report.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: report
          path: report.html
      # A job that could not start leaves no result file, and so no trace in the report.
      - if: needs.judge.result != 'success'
        run: exit 1
