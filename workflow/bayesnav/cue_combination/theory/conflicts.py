"""Responses at each size of conflict, and the strategy that fits each participant best."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, product

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.bounds import estimate_columns, flag_of
from bayesnav.core.circular import (
    circular_sd,
    concentration,
    fuse_directions,
    nearest_turn,
    sd_of,
    unit,
)
from bayesnav.core.comparisons import Row
from bayesnav.core.fusion import fuse
from bayesnav.core.likelihood import Fit, best_of, intervals, maximise
from bayesnav.core.parallel import side_by_side
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.frames import as_directions
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.strategies import MODELS, Navigator
from bayesnav.cue_combination.summaries import OUTLIER, with_both_cues

WILD = 0.01  # the share of responses that every strategy may leave unexplained
LARGE = 2  # SDs of the measured disparity. Strategies differ little at smaller conflicts
SINGLE = ["cue_a", "cue_b"]
# What a search runs on, with the SDs and the excess as logs.
SEARCHED = ["sd_cue_a", "sd_cue_b", "bias", "share_cue_a", "switch", "excess"]
REPORTED = ["sd_cue_a", "sd_cue_b", "share_cue_a", "switch"]
BY_CONFLICT = "group participant condition conflict n mean sd mean_fused sd_fused"


def _on_a_line(trials: pd.DataFrame) -> pd.DataFrame:
    """The analysed trials with one `error` each: in 2-D, that of the homing direction."""
    trials = trials[trials.excluded.isin(["", OUTLIER])]
    line = trials if "target" in trials else as_directions(trials)
    return line.assign(error=line.error_along)


def _centred(person: pd.DataFrame) -> pd.Series:
    """Each single cue's bias is taken out, and so is what differs between pools with both cues."""
    kept = person.error.where(person.excluded == "")
    cells = kept.groupby([person.condition, person.pool, person.conflict_level])
    centre, n = cells.transform("mean").fillna(0), cells.transform("count")
    alone = (person.error - centre) * np.sqrt(n / (n - 1).clip(lower=1))
    by_size = kept.groupby([person.condition, person.conflict_level]).transform("mean")
    pool_bias = (kept - by_size).where(~person.condition.isin(SINGLE)).groupby(person.pool)
    return alone.where(
        person.condition.isin(SINGLE), person.error - pool_bias.transform("mean").fillna(0)
    )


def _people(trials: pd.DataFrame) -> Iterator[tuple[Row, pd.DataFrame]]:
    for (group, participant), person in _on_a_line(trials).groupby(
        ["group", "participant"], sort=False
    ):
        yield {"group": group, "participant": participant}, person.assign(error=_centred(person))


def _is_circular(trials: pd.DataFrame, dataset: CueCombination) -> bool:
    return bool(dataset.circular) or "target" not in trials


def wants_strategies(trials: pd.DataFrame, dataset: CueCombination) -> bool:
    line = _on_a_line(with_both_cues(trials))
    sizes = line.conflict_size[line.condition == "conflict"].abs()
    if sizes.empty or dataset.compare_strategies is not None:
        return bool(len(sizes) and dataset.compare_strategies)
    single = line[line.condition.isin(SINGLE)].groupby(["group", "participant", "condition"])
    sd_disparity = np.sqrt(single.error.var().groupby("condition").median().sum())
    return sizes.max() > LARGE * sd_disparity


def _described(errors: pd.Series, condition: str, size: float, circular: bool) -> Row:
    mean, sd, n = errors.mean(), errors.std(ddof=0), len(errors)
    if circular:
        resultant = unit(errors.to_numpy()).mean()
        mean, sd = nearest_turn(np.angle(resultant, deg=True), size / 2), circular_sd(resultant)
    if condition in SINGLE:  # these are centred already
        return {"n": n, "sd": sd}
    return {"n": n, "mean": mean, "sd": sd * np.sqrt(ratio(n, n - 1))}


def _fused(size: float, sd_a: float, sd_b: float, circular: bool) -> Row:
    if circular:
        mean, kappa = fuse_directions(size, concentration(sd_a), 0, concentration(sd_b))
        return {"mean_fused": mean, "sd_fused": sd_of(kappa)}
    mean, variance, _ = fuse([size, 0], [sd_a**2, sd_b**2])
    return {"mean_fused": mean, "sd_fused": np.sqrt(variance)}


def by_conflict(trials: pd.DataFrame, dataset: CueCombination) -> pd.DataFrame:
    """Each mean and SD beside fusion's. Those of directions are circular, and von Mises."""
    rows, circular = [], _is_circular(trials, dataset)
    several = trials.conflict_size.nunique() > 2
    wanted = dataset.circular or several or wants_strategies(trials, dataset)
    for keys, person in _people(trials) if wanted else []:
        errors = person[person.excluded == ""].groupby(["condition", "conflict_level"]).error
        cells = {cell: _described(own, cell[0], cell[1], circular) for cell, own in errors}
        sd_a, sd_b = (cells.get((cue, 0), {"sd": np.nan})["sd"] for cue in SINGLE)
        for (condition, size), row in cells.items():
            predictable = condition not in SINGLE and np.isfinite(sd_a + sd_b)
            fused = _fused(size, sd_a, sd_b, circular) if predictable else {}
            rows.append(keys | {"condition": condition, "conflict": size} | row | fused)
    return from_rows(rows, BY_CONFLICT.split())


def _parameter_columns(fit: Fit, limits: Array, bounds: Array) -> Row:
    """A parameter that the strategy lacks is empty, and has no flag."""
    columns: Row = {}
    for name in REPORTED:
        i = SEARCHED.index(name)
        found = np.array([fit.values[i], *limits[:, i]]) * (1 if np.ptp(bounds[:, i]) else np.nan)
        value, *ends = np.exp(found) if name.startswith("sd") else found
        columns |= estimate_columns(name, value, ends, flag_of(found[0], found[1:], bounds[:, i]))
    return columns


def fit_strategies(person: pd.DataFrame, circular: bool, correlation: float = 0) -> Iterator[Row]:
    """By maximum likelihood on all four conditions, with outliers: they may be a second mode."""
    a, b = (person.error[person.condition == cue].to_numpy() for cue in SINGLE)
    both = person[~person.condition.isin(SINGLE)]
    errors = both.error.to_numpy()
    sizes, level = np.unique(both.conflict_size, return_inverse=True)
    span = 360 if circular else np.ptp(person.error)
    logs = np.log([np.std(a), np.std(b)])
    reach = np.exp(logs).max()

    def log_densities(strategy: str, favours_a: bool, values: Array) -> Array:
        log_sd_a, log_sd_b, bias, share, switch, log_excess = values
        sd_a, sd_b, excess = np.exp([log_sd_a, log_sd_b, log_excess])
        who = Navigator(
            strategy, sd_a, sd_b, circular, favours_a, share, switch, excess, correlation
        )
        means, *rest = who.mixture(sizes)
        densities = (
            who.density(a, 0, who.sd_a),
            who.density(b, 0, who.sd_b),
            who.density(errors - bias, means[level], *rest),
        )
        return np.log((1 - WILD) * np.concatenate(densities) + WILD / span)

    largest = np.abs(sizes).max() + 4 * reach
    for strategy, model in MODELS.items():
        share = model.share or (0.5, 0.5)
        switch = (-2 * reach, largest) if model.has_switch else (0, 0)
        log_excess = (-2, 3) if model.has_excess else (0, 0)
        bounds = np.transpose(
            [*(logs[:, None] + [-3, 2]), (-3 * reach, 3 * reach), share, switch, log_excess]
        )
        grids = (np.unique(np.linspace(low, high, 11)[1:-1]) for low, high in (share, switch))
        starts = [np.array([*logs, 0, *values, 0]) for values in product(*grids)]
        fits = {}
        for favours_a in (False, True) if model.favours_a_cue else (False,):
            own = partial(log_densities, strategy, favours_a)
            fits[favours_a] = maximise(
                own, max(starts, key=lambda values: own(values).sum()), bounds
            )
        best = best_of(fits.values())
        favours_a = best is fits.get(True)
        limits = intervals(partial(log_densities, strategy, favours_a), best, bounds)
        yield {
            "model": strategy,
            "log_likelihood": best.log_likelihood,
            # Either cue is as likely beforehand to be the favoured one.
            "log_evidence": logsumexp([fit.log_evidence for fit in fits.values()], b=1 / len(fits)),
            "favoured": SINGLE[not favours_a] if model.favours_a_cue else "",
            **_parameter_columns(best, limits, bounds),
            "converged": best.converged,
        }


def strategies(trials: pd.DataFrame, dataset: CueCombination) -> pd.DataFrame:
    people = _people(with_both_cues(trials)) if wants_strategies(trials, dataset) else []
    circular, correlation = _is_circular(trials, dataset), dataset.cue_correlation or 0

    def fitted(one: tuple[Row, pd.DataFrame]) -> list[Row]:
        keys, person = one
        has_conflict = (person.condition == "conflict").any()
        found = fit_strategies(person, circular, correlation) if has_conflict else []
        return [keys | row for row in found]

    rows = chain(*side_by_side(fitted, people, "participants"))
    return from_rows(rows, ["group", "participant", "model", "log_likelihood", "log_evidence"])
