"""Tables of the ideal observer, and of observers who misjudge the dots or the prior."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.special import chdtri, ndtri

from bayesnav.core.arrays import Numbers
from bayesnav.core.fusion import optimal_weight
from bayesnav.pointing.models import (
    centroid_variance,
    expected_earnings,
    hit_probability,
    ideal_shift,
)
from bayesnav.pointing.settings import Task

SHIFTS = np.linspace(0, 1, 101)
QUANTILES = (np.arange(4000) + 0.5) / 4000
PRIOR_WIDTH_SPREAD = 0.3  # SD of the log width between trials; the paper gives none


def hit_surface(task: Task, n_dots: Sequence[float]) -> pd.DataFrame:
    """Fig. 2."""
    counts, shifts = (grid.ravel() for grid in np.meshgrid(n_dots, SHIFTS))
    return pd.DataFrame(
        {
            "n_dots": counts,
            "shift": shifts,
            "hit_probability": hit_probability(task, shifts, counts),
        }
    )


def _shifts(task: Task, n_dots: float) -> Iterator[tuple[str, Numbers]]:
    """Each observer's shifts over trials, as equally likely values."""
    noise, prior = centroid_variance(task, n_dots), task.prior_sd**2
    yield "ideal", ideal_shift(task, n_dots)
    if n_dots > 1:  # the dots' variance, over both axes, is χ² and independent of their centroid
        df = 2 * (n_dots - 1)
        yield "estimates_spread", optimal_weight(noise * chdtri(df, QUANTILES) / df, prior)
    yield "narrow_prior", optimal_weight(noise, prior / 4)
    yield "wide_prior", optimal_weight(noise, prior * 4)
    yield (
        "varying_prior",
        optimal_weight(noise, prior * np.exp(2 * PRIOR_WIDTH_SPREAD * ndtri(QUANTILES))),
    )


def observer_table(task: Task, n_dots: Sequence[float]) -> pd.DataFrame:
    """The mean and SD of each observer's shift, and its hits and earnings on one trial."""
    rows = []
    for count in n_dots:
        best = hit_probability(task, ideal_shift(task, count), count)
        for observer, shifts in _shifts(task, count):
            hits = hit_probability(task, shifts, count).mean()
            rows.append(
                {
                    "observer": observer,
                    "n_dots": count,
                    "shift": np.mean(shifts),
                    "shift_sd": np.std(shifts),
                }
                | {
                    "hit_probability": hits,
                    "efficiency": hits / best,
                    "earnings": expected_earnings(task, hits),
                }
            )
    return pd.DataFrame(rows)
