"""Responses at each size of conflict, and the strategy that fits each participant best."""

from collections.abc import Iterator
from functools import partial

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
from bayesnav.core.likelihood import best_of, intervals, maximise
from bayesnav.core.progress import progress
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.settings import STRATEGIES, CueCombination
from bayesnav.cue_combination.strategies import Navigator
from bayesnav.cue_combination.summaries import OUTLIER, positions
from bayesnav.cue_combination.trials import path_to_target

WILD = 0.01  # the share of responses that every strategy may leave unexplained
LARGE = 2  # SDs of the measured disparity. Strategies differ little at smaller conflicts
SINGLE = ["cue_a", "cue_b"]
FAVOUR_A_CUE = ("one_cue", "prior", "causal_inference")
BY_CONFLICT = "group participant condition conflict n mean sd mean_fused sd_fused"


def _on_a_line(trials: pd.DataFrame) -> pd.DataFrame:
    """The analysed trials with one `error` each: in 2-D, that of the homing direction."""
    trials = trials[trials.excluded.isin(["", OUTLIER])]
    if "target" in trials:
        return trials.assign(error=trials.error_along)
    turned = np.angle(np.abs(path_to_target(trials)) + positions(trials, "error"), deg=True)
    return trials.assign(error=nearest_turn(turned, trials.conflict_size / 2))


def _centred(person: pd.DataFrame) -> pd.Series:
    """Each single cue's bias is taken out, and so is what differs between pools with both cues."""
    kept = person.error.where(person.excluded == "")
    cells = kept.groupby([person.condition, person.pool, person.conflict_size])
    centre, n = cells.transform("mean").fillna(0), cells.transform("count")
    alone = (person.error - centre) * np.sqrt(n / (n - 1).clip(lower=1))
    by_size = kept.groupby([person.condition, person.conflict_size]).transform("mean")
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
    line = _on_a_line(trials)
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
        errors = person[person.excluded == ""].groupby(["condition", "conflict_size"]).error
        cells = {cell: _described(own, cell[0], cell[1], circular) for cell, own in errors}
        sd_a, sd_b = (cells[cue, 0]["sd"] for cue in SINGLE)
        for (condition, size), row in cells.items():
            fused = {} if condition in SINGLE else _fused(size, sd_a, sd_b, circular)
            rows.append(keys | {"condition": condition, "conflict": size} | row | fused)
    return from_rows(rows, BY_CONFLICT.split())


def fit_strategies(person: pd.DataFrame, circular: bool, correlation: float = 0) -> Iterator[Row]:
    """By maximum likelihood on all four conditions, with outliers: they may be a second mode."""
    a, b = (person.error[person.condition == cue].to_numpy() for cue in SINGLE)
    both = person[~person.condition.isin(SINGLE)]
    errors = both.error.to_numpy()
    sizes, level = np.unique(both.conflict_size, return_inverse=True)
    span = 360 if circular else np.ptp(person.error)
    logs = np.log([np.std(a), np.std(b)])
    reach = np.exp(logs).max()

    def navigator(strategy: str, favours_a: bool, values: Array) -> Navigator:
        """The values are two log SDs, a bias, the strategy's own parameter, and a log excess."""
        sd_a, sd_b, excess = np.exp(values[[0, 1, 4]])
        own = {"share_a": values[3], "switch": values[3], "excess": excess}
        return Navigator(strategy, sd_a, sd_b, circular, favours_a, **own, correlation=correlation)

    def log_densities(strategy: str, favours_a: bool, values: Array) -> Array:
        who = navigator(strategy, favours_a, values)
        means, *rest = who.mixture(sizes)
        densities = (
            who.density(a, 0, who.sd_a),
            who.density(b, 0, who.sd_b),
            who.density(errors - values[2], means[level], *rest),
        )
        return np.log((1 - WILD) * np.concatenate(densities) + WILD / span)

    largest = np.abs(sizes).max() + 4 * reach
    for strategy in STRATEGIES:
        extra = {
            "alternation": (0, 1),
            "fixed_weight": (-0.5, 1.5),
            "causal_inference": (-2 * reach, largest),
        }.get(strategy, (0, 0))
        log_excess = (-2, 3) if strategy == "fixed_weight" else (0, 0)
        bounds = np.transpose(
            [*(logs[:, None] + [-3, 2]), (-3 * reach, 3 * reach), extra, log_excess]
        )
        starts = [
            np.array([*logs, 0, value, 0]) for value in np.unique(np.linspace(*extra, 11)[1:-1])
        ]
        fits = {}
        for favours_a in (False, True) if strategy in FAVOUR_A_CUE else (False,):
            own = partial(log_densities, strategy, favours_a)
            fits[favours_a] = maximise(
                own, max(starts, key=lambda values: own(values).sum()), bounds
            )
        best = best_of(fits.values())
        favours_a = best is fits.get(True)
        limits = intervals(partial(log_densities, strategy, favours_a), best, bounds)
        places = {"sd_cue_a": 0, "sd_cue_b": 1}
        if np.ptp(extra):
            places["switch" if strategy == "causal_inference" else "share_cue_a"] = 3
        columns: Row = {}
        for name, i in places.items():
            found = np.array([best.values[i], *limits[:, i]])
            value, *ends = np.exp(found) if name.startswith("sd") else found
            columns |= estimate_columns(
                name, value, ends, flag_of(found[0], found[1:], bounds[:, i])
            )
        yield {
            "model": strategy,
            "log_likelihood": best.log_likelihood,
            # Either cue is as likely beforehand to be the favoured one.
            "log_evidence": logsumexp([fit.log_evidence for fit in fits.values()], b=1 / len(fits)),
            "favoured": SINGLE[not favours_a] if len(fits) > 1 else "",
        } | columns


def strategies(trials: pd.DataFrame, dataset: CueCombination) -> pd.DataFrame:
    rows, people = [], list(_people(trials)) if wants_strategies(trials, dataset) else []
    circular, correlation = _is_circular(trials, dataset), dataset.cue_correlation or 0
    with progress(len(people), "participants") as bar:
        for keys, person in people:
            if (person.condition == "conflict").any():
                rows += [keys | row for row in fit_strategies(person, circular, correlation)]
            bar.update()
    return from_rows(
        rows, ["group", "participant", "model", "log_likelihood", "log_evidence"]
    ).pipe(lambda table: table.fillna(dict.fromkeys(table.filter(like="_flag"), "")))
