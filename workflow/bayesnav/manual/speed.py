"""From `snakemake benchmark`."""

from pathlib import Path

import pandas as pd

from bayesnav.manual.markdown import table
from bayesnav.reports.wording import capital


def _read(results: Path) -> pd.DataFrame:
    return pd.read_csv(results / "benchmark.csv")


def _two_digits(value: float) -> str:
    return f"{float(f'{value:.2g}'):,g}"


def _time(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{_two_digits(seconds * scale)} {unit}"


def ratios(results: Path) -> str:
    return table(
        {
            "Task": capital(own.task),
            "Size": own.size,
            "Ours": _time(own.seconds),
            "Baseline": own.baseline,
            "Faster by": f"{_two_digits(own.ratio)}×",
        }
        for own in _read(results).dropna(subset="ratio").itertuples()
    )


def recovery(results: Path) -> str:
    forms = {
        "error_pse": ("PSE: ours, psignifit", "{:.2f}, {:.2f}"),
        "error_log_sd": ("Log SD", "{:.2f}, {:.2f}"),
        "coverage": ("95% intervals that hold the truth", "{:.0%}, {:.0%}"),
    }
    return table(
        {"Size": row["size"]}
        | {
            head: form.format(row[name], row[f"baseline_{name}"])
            for name, (head, form) in forms.items()
        }
        for _, row in _read(results).dropna(subset="baseline_coverage").iterrows()
    )


def kinds(results: Path) -> str:
    rows = _read(results).dropna(subset="peak_mb")
    rows[["kind", "interface"]] = rows.task.str.split(", ", expand=True)
    return table(
        {"Kind": f"`{kind}`", "Size": size}
        | {row.interface.capitalize(): _time(row.seconds) for row in own.itertuples()}
        | {"Memory": f"{own.peak_mb.max():.0f} MB"}
        for (kind, size), own in rows.groupby(["kind", "size"], sort=False)
    )
