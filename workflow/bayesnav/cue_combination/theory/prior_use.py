"""What follows from the prior, and the correlation between cues, that a dataset states."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtri

from bayesnav.core.arrays import Array, Bins
from bayesnav.core.comparisons import Row, mean_test, table_of_tests
from bayesnav.core.fusion import fuse, fuse_pair
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.frames import toward_prior
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.summaries import positions

BOTH, QUANTILES = ["combined", "conflict"], (np.arange(40) + 0.5) / 40


class Line(NamedTuple):
    slope: float  # the share of the way to the prior's mean that responses move
    variance: float  # about that
    freedom: float  # of the variance, over all axes


def _centred(values: Array, cells: Array) -> Array:
    labels, index = np.unique(cells, return_inverse=True)
    bins = Bins((index,), labels.shape)
    return values - bins.to_trials(bins.mean(values))


def _line(error: Array, pull: Array, pools: Array, cells: Array, axes: int) -> Line:
    """Each condition, conflict and pool has an intercept, so that no bias passes for a prior. If
    targets vary mainly between pools, the slope is taken across them.
    """
    within, across = (_centred(np.array([error, pull]), keys) for keys in (pools, cells))
    inner, total = (np.sum(np.abs(pulls) ** 2) for _, pulls in (within, across))
    (errors, pulls), spread = (within, inner) if inner > total / 4 else (across, total)
    varies = spread > 1e-12 * np.sum(np.abs(pull) ** 2)
    slope = np.sum(errors * np.conj(pulls)).real / spread if varies else np.nan
    freedom = axes * (len(error) - len(np.unique(pools))) - (varies and spread == inner)
    squares = np.sum(np.abs(within[0] - np.nan_to_num(slope) * within[1]) ** 2)
    return Line(slope, axes * squares / max(freedom, 1), max(freedom, 1))


def _lines(trials: pd.DataFrame, dataset: CueCombination) -> Iterator[tuple[str, list[Line]]]:
    """For each participant with double-cue trials: cue A's line, cue B's, and that of both."""
    error, axes = positions(trials, "error"), 2 if "target_x" in trials else 1
    pull = toward_prior(trials, dataset).to_numpy() if dataset.prior else 0 * error
    pools = trials.groupby(["condition", "conflict_size", "pool"]).ngroup().to_numpy()
    cells = trials.groupby(["condition", "conflict_size"]).ngroup().to_numpy()
    parts = [trials.condition.isin(names).to_numpy() for names in (["cue_a"], ["cue_b"], BOTH)]
    for participant, person in trials.groupby("participant", sort=False).indices.items():
        rows = [person[part[person]] for part in parts]
        if len(rows[-1]):
            yield participant, [_line(error[i], pull[i], pools[i], cells[i], axes) for i in rows]


def _samples(line: Line) -> Array:
    """Evenly spread values of an estimated variance, over the true one."""
    return chdtri(line.freedom, QUANTILES) / line.freedom


def _predictions(a: Line, b: Line, both: Line, dataset: CueCombination) -> Row:
    """SDs are unbiased on a log scale. Fusing two noisy variances would give too small a one."""
    rho = dataset.cue_correlation or 0
    weight_a, variance = fuse_pair(a.variance, b.variance, rho)
    again = fuse_pair(a.variance * _samples(a)[:, None], b.variance * _samples(b), rho)[1]
    variance = variance**2 / np.exp(np.log(again).mean())
    observed = both.variance / np.exp(np.log(_samples(both)).mean())
    row = {
        "weight_cue_a": weight_a,
        "sd_ignoring": np.sqrt(variance),
        "sd_observed": np.sqrt(observed),
    }
    if dataset.prior:
        _, posterior, (_, weight) = fuse([0, 0], [variance, dataset.prior.sd**2])
        row |= {"weight_prior": both.slope, "weight_prior_optimal": weight}
        # Eq. 10 holds over targets drawn from the prior. About one target, responses scatter less.
        row |= {"sd_posterior": np.sqrt(posterior), "sd_using": (1 - weight) * np.sqrt(variance)}
    return row


def _of_group(trials: pd.DataFrame, dataset: CueCombination) -> Iterator[Row]:
    lines = dict(_lines(trials, dataset))
    # A prior that acts on single cues too has shrunk their noise. The data say whether it does.
    slopes = pd.Series([(a.slope + b.slope) / 2 for a, b, _ in lines.values()], dtype=float)
    stated = dataset.prior and dataset.prior.in_single_cue_trials
    shrunk = bool(slopes.mean() > np.nan_to_num(slopes.sem()) if stated is None else stated)
    for participant, (*single, both) in lines.items():
        a, b = (
            line._replace(
                variance=line.variance / max(1 - shrunk * np.nan_to_num(line.slope), 0.05) ** 2
            )
            for line in single
        )
        yield {"participant": participant} | _predictions(a, b, both, dataset)


def _tests(people: pd.DataFrame) -> Iterator[Row]:
    if "weight_prior" in people:
        excess = people.weight_prior - people.weight_prior_optimal
        yield from mean_test("weight", "ignoring", people.weight_prior, id="weight/ignoring")
        yield from mean_test("weight", "using", excess, id="weight/using")
    for how in (how for how in ("using", "ignoring") if f"sd_{how}" in people):
        log_ratio = np.log(people.sd_observed / people[f"sd_{how}"])
        yield from mean_test("log SD", how, log_ratio, id=f"log_sd/{how}")


def compare_prior_use(
    trials: pd.DataFrame, dataset: CueCombination
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each participant against using the prior and ignoring it (Eqs. 8 to 11), and the tests."""
    groups = (
        trials[trials.excluded == ""].groupby("group")
        if dataset.prior or dataset.cue_correlation is not None
        else []
    )
    rows = [{"group": group} | row for group, own in groups for row in _of_group(own, dataset)]
    people = from_rows(rows, ["group", "participant", "weight_cue_a", "sd_observed", "sd_ignoring"])
    return people, table_of_tests({group: _tests(own) for group, own in people.groupby("group")})
