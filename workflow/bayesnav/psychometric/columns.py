"""What ingestion and the fits both read from the trials."""

import numpy as np
import pandas as pd

PERSON = ["group", "participant"]
CURVE = [*PERSON, "condition", "level", "conflict"]
CUES = ("cue_a", "cue_b", "combined")
SEPARATED, FLAT, REVERSED = "perfect separation", "flat", "reversed"


def has_cues(table: pd.DataFrame) -> bool:
    return bool(table.condition.isin(CUES).all() and table.condition.nunique() > 1)


def by_stimulus(trials: pd.DataFrame) -> pd.DataFrame:
    """The `count` of trials, and under `response` that of "right"."""
    return trials.groupby([*CURVE, "stimulus"])[["count", "response"]].sum().reset_index()


def flags(levels: pd.DataFrame) -> pd.Series:
    """Why each curve is no estimate, or "". Its rise is tested as by Cochran and Armitage."""
    x, n, k = levels.stimulus, levels["count"], levels.response
    keys = [levels[name] for name in CURVE]
    x = x - x.groupby(keys).transform("mean")
    sums = (
        pd.DataFrame({"n": n, "k": k, "nx": n * x, "nxx": n * x**2, "kx": k * x})
        .groupby(keys)
        .sum()
    )
    share = sums.k / sums.n
    spread = share * (1 - share) * (sums.nxx - sums.nx**2 / sums.n)
    z = (sums.kx - share * sums.nx) / np.sqrt(spread.where(spread > 0))
    apart = x.where(k < n).groupby(keys).max() <= x.where(k > 0).groupby(keys).min()
    return pd.Series(
        np.select([z < -3, ~(z > 1.96), apart], [REVERSED, FLAT, SEPARATED], ""), sums.index
    )
