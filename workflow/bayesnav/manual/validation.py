"""From `snakemake validate`."""

from pathlib import Path

import pandas as pd

from bayesnav.manual.markdown import table
from bayesnav.reports.wording import counted, plain

CASE = ["question", "truth", "scenario", "trials"]


def _read(results: Path, name: str) -> pd.DataFrame:
    return pd.read_csv(results / "validation" / f"{name}.csv")


def _misses(rows: pd.DataFrame, keys: list[str]) -> str:
    missed = rows[~rows.within_limits].to_dict("records")
    named = [plain("; ".join(f"{key}: {row[key]}" for key in keys)) for row in missed]
    return f"\n\nOf {counted(len(rows), 'case')}, {len(named) or 'none'} missed a limit." + "".join(
        f"\n\n- {name}" for name in named
    )


def pull(results: Path) -> str:
    def cell(shares: pd.Series, places: int = 0) -> str:
        return " / ".join(f"{100 * share:.{places}f}" for share in shares)

    rows, lines = _read(results, "calibration"), []
    for scenario, own in rows.groupby("scenario", sort=False):
        published, ours = (own[own.method == name] for name in ("published", "calibrated"))
        lines.append(
            {
                "Scenario": scenario,
                "Published: false positives": cell(published.false_positives),
                "Calibrated: false positives": cell(ours.false_positives, 1),
                "Coverage": cell(ours[["coverage", "coverage_effect"]].min(axis=1)),
                "Power": cell(ours.power),
            }
        )
    ours = rows[rows.method == "calibrated"]
    bias = f"The mean error of r at r = .4 is at most {ours.bias_effect.abs().max():.2f}."
    return f"{table(lines)}{_misses(ours, ['scenario', 'trials'])}\n\n{bias}"


def _worst(rows: pd.DataFrame, by: list[str]) -> str:
    return table(
        {name.capitalize(): plain(str(key)) for name, key in zip(by, keys, strict=True)}
        | {
            "False findings": f"{own.false_findings.max():.2%}",
            "Coverage": f"{own.coverage.min():.0%}",
        }
        for keys, own in rows.dropna(subset="false_findings").groupby(by, sort=False)
    )


def answers(results: Path) -> str:
    rows = _read(results, "answer_rates")
    together = rows.assign(truth=rows.truth.str.replace("^equal .*", "no difference", regex=True))
    worst = _worst(together, ["question", "truth"])
    return worst + _misses(rows, CASE)


def choices(results: Path) -> str:
    rows = _read(results, "choice_rates")
    worst = _worst(rows, ["scenario", "trials"])
    return worst + _misses(rows, CASE)


def models(results: Path) -> str:
    rows = pd.concat(_read(results, f"{kind}_rates") for kind in ("magnitude", "triangle"))
    return table(
        {
            "True model": plain(own.model).capitalize(),
            "Singled out": f"{own.right:.0%}",
            "A wrong one singled out": f"{own.wrong:.0%}",
        }
        for own in rows.itertuples()
    )
