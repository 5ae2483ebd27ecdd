"""Sentences on what a table of fits lacks, for every kind's findings."""

from collections.abc import Iterator

import pandas as pd


def flagged(fits: pd.DataFrame, column: str, name: str) -> Iterator[str]:
    counts = fits[f"{column}_flag"].value_counts().drop("", errors="ignore")
    if len(counts):
        reasons = ", ".join(f"{count} {flag}" for flag, count in counts.items())
        yield f"There is no estimate of {name} in {counts.sum()} of {len(fits)} fits ({reasons})."


def unconverged(table: pd.DataFrame, what: str = "fits") -> Iterator[str]:
    if count := len(table) and (~table.converged.astype(bool)).sum():
        yield (
            f"{count} of {len(table)} {what} did not converge, and may be short of their best: "
            "see the `converged` column."
        )
