"""Each group's totals. The report and the scorecard both read them, so they cannot disagree."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Numbers
from bayesnav.core.comparisons import Row, holm
from bayesnav.core.estimates import EVERY
from bayesnav.core.statistics import ALPHA, MIN_PARTICIPANTS, mean_estimate, share_interval
from bayesnav.core.tables import from_rows

COLUMNS = ["group", "id", "n", "count", "estimate", "estimate_low", "estimate_high"]
BY_CHANCE, NOTABLE = 4, 0.05  # hits miss their prediction beyond both: SDs, and a share of it


def _estimate(
    id: str, n: int, value: Numbers, low: Numbers = np.nan, high: Numbers = np.nan
) -> Row:
    return {"id": id, "n": n, "estimate": value, "estimate_low": low, "estimate_high": high}


def _count(id: str, p_values: pd.Series, also: pd.Series | bool = True) -> Row:
    """How many of the tests that could be made are significant."""
    return {"id": id, "n": p_values.count(), "count": ((p_values < ALPHA) & also).sum()}


def _efficiency(aim: pd.DataFrame) -> Row:
    """Hits over the ideal observer's. With too few participants, the interval is over trials."""
    people = aim.assign(hits=aim.hit_rate * aim.n, ideal=aim.hit_rate_ideal * aim.n)
    totals = people.groupby("participant")[["hits", "ideal"]].sum()
    if len(totals) >= MIN_PARTICIPANTS:
        mean = mean_estimate(totals.hits / totals.ideal)
        short = mean._replace(value=mean.value - 1)
        return (
            _estimate("efficiency/participants", len(totals), mean.value, *mean.interval)
            | short.test
        )
    n = aim.n.sum()
    rate = round(totals.hits.sum()) / n
    shares = np.array([rate, *share_interval(rate, n)]) * n / totals.ideal.sum()
    return _estimate("efficiency/trials", n, *shares)


def mean_shifts(aim: pd.DataFrame) -> Iterator[Row]:
    """Each person's shift less the ideal one, by the slope, which skew does not bias.

    Each dot count is tested too, as the gaps of somebody who ignores the count would cancel.
    """
    for observer in ("ideal", "ideal_with_noise"):
        gaps = aim.assign(gap=aim.slope - aim[f"shift_{observer}"])
        wide, rows = gaps.pivot(index="participant", columns="n_dots", values="gap"), []
        for name, own in {EVERY: wide.mean(axis=1), **(wide if wide.shape[1] > 1 else {})}.items():
            if len(own := own.dropna()) >= MIN_PARTICIPANTS:
                mean, id = mean_estimate(own), f"shift_less/{observer}/{name}"
                rows.append(_estimate(id, len(own), mean.value, *mean.interval) | mean.test)
        for row, p in zip(rows, holm(np.array([row["p_value"] for row in rows])), strict=True):
            yield row | {"p_holm": p}


def _predicted(hits: pd.DataFrame) -> Iterator[Row]:
    inside = hits.hit_rate.between(hits.predicted_low, hits.predicted_high)
    yield {"id": "hits_as_predicted", "n": len(hits), "count": inside.sum()}
    expected, excess = hits.predicted @ hits.n, (hits.hit_rate - hits.predicted) @ hits.n
    sd = np.sqrt((hits.predicted * (1 - hits.predicted)) @ hits.n)
    misses = abs(excess) > max(BY_CHANCE * sd, NOTABLE * expected)
    yield _estimate("excess_hits", len(hits), excess / expected) | {"count": int(misses)}


def _rows(
    aim: pd.DataFrame,
    noise: pd.DataFrame,
    observer_fits: pd.DataFrame,
    learning: pd.DataFrame,
    bias: pd.DataFrame,
    hits: pd.DataFrame,
) -> Iterator[Row]:
    yield _efficiency(aim)
    yield from mean_shifts(aim)
    yield _count("inefficient_cases", aim.p_holm)
    for observer, fits in observer_fits.groupby("observer", sort=False):
        yield _count(f"differ_from/{observer}", fits.p_holm)
    yield _count("biased", bias.p_holm)
    yield _count("anisotropic/motor", noise.drop_duplicates("participant").p_isotropy_motor)
    yield _count("anisotropic/sensorimotor", noise.p_isotropy_sensorimotor)
    yield _count("learners", learning.p_holm, also=learning.trend > 0)
    if len(hits):
        yield from _predicted(hits)


def summarise(**tables: pd.DataFrame) -> pd.DataFrame:
    """A row is a `count` out of `n` tests, or an `estimate`. The tables are those of `_rows`."""
    rows = [
        {"group": group} | row
        for group in tables["aim"].group.unique()
        for row in _rows(**{name: table[table.group == group] for name, table in tables.items()})
    ]
    return from_rows(rows, COLUMNS)
