# Reruns the study when its config or its data change. The reports are the run's artifact.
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
      - run: pip install -r requirements.txt
      - run: snakemake --cores all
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
