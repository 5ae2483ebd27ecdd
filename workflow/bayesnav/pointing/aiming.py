"""Where each participant aimed, and how often they hit (Figs. 3, 4 and 9, and Table 1)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import bdtr, chdtrc, fdtrc

from bayesnav.core.arrays import Array, Numbers, ratio
from bayesnav.core.bounds import AT_BOUND
from bayesnav.core.comparisons import Row, with_holm
from bayesnav.core.sandwich import robust_regression
from bayesnav.core.slopes import varies, within
from bayesnav.core.statistics import Estimate, share_interval
from bayesnav.core.tables import from_rows
from bayesnav.pointing.columns import CELL, MIN_TRIALS, PERSON, TIMEOUT, point, usable
from bayesnav.pointing.models import hit_probability, ideal_shift
from bayesnav.pointing.settings import Task

MIN_IN_BIN = 5


def reaches(trials: pd.DataFrame, task: Task) -> pd.DataFrame:
    """The main task, in a frame whose first axis runs from the prior's centre to the centroid.

    A centroid on the centre gives no such axis. That trial, like a wild reach, counts only toward
    hits.
    """
    main = usable(trials, "main")
    centroid, response = point(main, "centroid"), point(main, "response")
    has_axis = np.abs(centroid) > 1e-9 * task.prior_sd
    distance = np.where(has_axis & ~main.wild, np.abs(centroid), np.nan)
    with np.errstate(invalid="ignore"):
        turned = response * centroid.conj() / distance
    hit = np.abs(response - point(main, "target")) <= task.target_radius
    return main.assign(
        n_dots=main.n_dots.astype(int),
        distance=distance,
        radial=turned.real,
        circumferential=turned.imag,
        hit=hit,
        at_centre=~has_axis,
    )


def median_interval(values: Array) -> tuple[float, float, float]:
    """The median, and the order statistics that bracket it with at least 95% confidence."""
    values = np.sort(values)
    outside = np.sum(bdtr(np.arange(len(values) // 2), len(values), 0.5) <= 0.025)
    return np.median(values), values[outside - 1], values[-outside]


def aim_by_distance(main: pd.DataFrame, task: Task) -> pd.DataFrame:
    """Fig. 4's points, in bins of a quarter of σp (the paper's 0.5 cm). Sparse bins are marked."""
    bins = main.groupby([*CELL, (main.distance // (task.prior_sd / 4)).rename("bin")])
    table = bins.agg(
        n=("radial", "size"), distance=("distance", "mean"), aim_distance=("radial", "mean")
    )
    return table.assign(sparse=table.n < MIN_IN_BIN).reset_index()


def _shift(rows: pd.DataFrame) -> Row:
    rows = rows.dropna(subset="distance")
    if len(rows) < MIN_TRIALS:
        return {}
    distance, radial = rows.distance.to_numpy(), rows.radial.to_numpy()
    row = dict(
        zip(
            ("shift_observed", "shift_observed_low", "shift_observed_high"),
            median_interval(radial / distance),
            strict=True,
        )
    )
    columns = robust_regression(distance[:, None], radial).columns("slope")
    if varies(distance, radial):
        columns |= robust_regression(
            np.column_stack([np.ones(len(rows)), distance]), radial
        ).columns("intercept")
    return row | {name: values[0] for name, values in columns.items()}


def _line_r2(bins: pd.DataFrame) -> float:
    """How well a line through the origin fits the bins' means."""
    x, y = bins.distance, bins.aim_distance
    return (
        float(1 - ratio(np.sum((y - x * (x @ y) / (x @ x)) ** 2), np.sum((y - y.mean()) ** 2)))
        if len(x) > 2
        else np.nan
    )


def aim_table(trials: pd.DataFrame, noise: pd.DataFrame, task: Task) -> pd.DataFrame:
    """The test of efficiency is one-sided and exact: could the ideal observer hit so seldom?"""
    main, rows = reaches(trials, task), []
    timeouts = (
        trials[(trials.task == "main") & (trials.excluded == TIMEOUT)]
        .groupby(CELL)
        .size()
        .to_dict()
    )
    r2 = {
        keys: _line_r2(bins)
        for keys, bins in aim_by_distance(main, task).query("not sparse").groupby(CELL)
    }
    centroid_sd = noise.set_index(CELL).sd_centroid.to_dict()
    variance_se = noise.set_index(CELL).centroid_variance_se.to_dict()
    for keys, own in main.groupby(CELL):
        n_dots, n, hits, late = keys[-1], len(own), own.hit.sum(), timeouts.get(keys, 0)
        best = hit_probability(task, ideal_shift(task, n_dots), n_dots)
        low, high = share_interval(hits / n, n)
        noisy = ideal_shift(task, n_dots, centroid_sd[keys])
        rows.append(
            dict(zip(CELL, keys, strict=True))
            | {"n": n, "timeouts": late, "at_centre": own.at_centre.sum(), "wild": own.wild.sum()}
            | _shift(own)
            | {"line_r2": r2.get(keys, np.nan), "shift_ideal": ideal_shift(task, n_dots)}
            | {"shift_ideal_with_noise": noisy}
            | {"shift_ideal_with_noise_se": (noisy / task.prior_sd) ** 2 * variance_se[keys]}
            | {
                "hit_rate": hits / n,
                "hit_rate_low": low,
                "hit_rate_high": high,
                "hit_rate_ideal": best,
            }
            | {
                "efficiency": hits / n / best,
                "efficiency_low": low / best,
                "efficiency_high": high / best,
            }
            | {
                "p_value": bdtr(hits, n, best),
                "earnings": hits * task.reward - late * task.timeout_penalty,
            }
            | {"earnings_ideal": (n + late) * best * task.reward}
        )
    first = (
        "shift_observed shift_observed_low shift_observed_high shift_ideal efficiency slope "
        "slope_se"
    )
    return with_holm(from_rows(rows, [*CELL, *first.split()]))


def _chi_square(cells: pd.DataFrame, shifts: Numbers, shifts_se: Numbers = 0) -> Array:
    """Each t becomes the z with the same tail, as a slope's error is itself an estimate.

    Far trials carry the slope and are the noisiest, so that error has about n/6 degrees of freedom.
    """
    se = np.hypot(cells.slope_se.to_numpy(), shifts_se)
    t, df = (cells.slope.to_numpy() - shifts) / se, 1 + cells.n.to_numpy() / 6
    return np.sum((df - 0.5) * np.log1p(t**2 / df), -1)  # Wallace (1959)


def compare_observers(aim: pd.DataFrame, observers: pd.DataFrame, task: Task) -> pd.DataFrame:
    """χ² of each participant's mean shifts against each observer's, and against the prior width
    that fits best. The slopes of Fig. 4 are used, as they are more precise than the medians.
    """
    widths = task.prior_sd * np.geomspace(1 / 30, 30, 1201)
    any_width = task.model_copy(update={"prior_sd": widths[:, None]})
    curves, rows = observers.pivot(index="n_dots", columns="observer", values="shift"), []
    for keys, own in aim[aim.slope_se > 0].groupby(PERSON):
        fits = {
            name: (_chi_square(own, curve.to_numpy()), len(own), np.nan)
            for name, curve in curves.loc[own.n_dots].dropna(axis=1).items()
        }
        if len(known := own.dropna(subset="shift_ideal_with_noise")):
            noisy = known[["shift_ideal_with_noise", "shift_ideal_with_noise_se"]].to_numpy().T
            fits["ideal_with_noise"] = _chi_square(known, *noisy), len(known), np.nan
        misfits = _chi_square(own, ideal_shift(any_width, own.n_dots.to_numpy()))
        width = widths[best] if 0 < (best := misfits.argmin()) < len(widths) - 1 else np.nan
        fits["fitted_prior"] = misfits.min(), len(own) - 1, width
        flags = {"fitted_prior": AT_BOUND if np.isnan(width) else ""}
        rows += [
            (
                *keys,
                name,
                width,
                flags.get(name, ""),
                misfit,
                df,
                chdtrc(df, misfit) if df else np.nan,
            )
            for name, (misfit, df, width) in fits.items()
        ]
    columns = [*PERSON, "observer", "prior_sd", "prior_sd_flag", "chi2", "df", "p_value"]
    return with_holm(pd.DataFrame(rows, columns=columns), ["group", "observer"])


def _trend(own: pd.DataFrame) -> Iterator[Row]:
    """Blocks are compared within each dot count, so an uneven mix cannot mimic or hide learning."""
    order, gain = within(own.n_dots, own[["block", "hit"]].to_numpy(float)).T
    # Blocks may be many, so their means are taken out, and only dot counts get a column each.
    rest = within(own.block, np.column_stack([own.hit, pd.get_dummies(own.n_dots, dtype=float)]))
    effects, _, rank, _ = np.linalg.lstsq(rest[:, 1:], rest[:, 0], rcond=1e-9)
    unexplained = np.sum((rest[:, 0] - rest[:, 1:] @ effects) ** 2)
    terms = own.block.nunique() + rank
    df_blocks, df = terms - own.n_dots.nunique(), len(own) - terms
    if order @ order > 1e-9 and df > 0 and (error := unexplained / df) > 1e-20:
        f = max(gain @ gain - unexplained, 0) / df_blocks / error
        trend = Estimate(order @ gain / (order @ order), np.sqrt(error / (order @ order)), df)
        anova = {"f": f, "p_blocks": fdtrc(df_blocks, df, f)}
        yield anova | trend.columns("trend") | {"p_trend": trend.p_value}


def learning(trials: pd.DataFrame, task: Task) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Hits in each block, and each participant's one-way ANOVA and linear contrast."""
    main = reaches(trials, task)
    main = main.assign(block=main.get("block", np.nan)).dropna(subset="block")
    blocks = main.groupby([*PERSON, "block"]).hit.agg(n="size", hit_rate="mean").reset_index()
    blocks["hit_rate_low"], blocks["hit_rate_high"] = share_interval(
        blocks.hit_rate.astype(float), blocks.n
    )
    tests = [
        dict(zip(PERSON, keys, strict=True)) | row
        for keys, own in main.groupby(PERSON)
        for row in _trend(own)
    ]
    return blocks, with_holm(from_rows(tests, [*PERSON, "trend", "p_trend"]), column="p_trend")
