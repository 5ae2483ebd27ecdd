# Reruns the study when its config, its data or its code change. The reports are the run's artifact.
name: study

on:
  push:
    paths-ignore: ["**.md"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  study:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install uv
      - run: uv run --locked snakemake --cores all
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}  # one faulty dataset does not cost the others their reports
        with:
          name: reports
          # Trial-level tables stay out, as anyone who can read the repository can download this.
          path: |
            results/**/*.html
            results/**/figures/
            results/*/manuscript.*
            results/*/references.bib
            results/*/answers.csv
            results/*/contrasts.csv
            results/*/descriptives.csv
            results/scorecard.csv

  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - name: Fetch the public data, so that the tests of the reproduction run
        run: |
          pip install uv
          uv run --locked snakemake --cores all --until ingest prepare_rooms
          mkdir ../shared && mv resources ../shared/data
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]  # the second is Apple Silicon
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install uv
      - run: uv run --locked bayesnav init small
      - run: uv run --locked --project .. snakemake --cores all
        working-directory: small
      - run: uv run --locked pytest tests/test_reports.py tests/test_safety.py

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install uv
      - run: uv pip install --system --resolution lowest-direct .
      - run: bayesnav init small
      - run: snakemake --cores all
        working-directory: small
