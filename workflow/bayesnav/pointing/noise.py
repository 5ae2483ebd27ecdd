"""Motor, centroid and aim noise (Figs. 5 and 6). A negative variance becomes 0, and is marked."""

import numpy as np
import pandas as pd
from scipy.special import chdtri

from bayesnav.core.arrays import Array
from bayesnav.core.bounds import AT_BOUND, NOT_IDENTIFIED
from bayesnav.core.comparisons import Row, with_holm
from bayesnav.core.slopes import varies
from bayesnav.core.statistics import Estimate, mean_estimate
from bayesnav.core.tables import from_rows
from bayesnav.pointing.aiming import reaches
from bayesnav.pointing.columns import CELL, MIN_TRIALS, PERSON, point, usable
from bayesnav.pointing.settings import Task

MIN_IN_BIN = 10  # a variance needs more than a mean
AIM_CURVE = ("aim_floor", "aim_slope")


def levene(x: Array, y: Array) -> float:
    """The p-value of Levene's test for two samples of one size."""
    spreads = np.abs([x - x.mean(), y - y.mean()])
    se = np.sqrt(spreads.var(1, ddof=1).sum() / len(x))
    return float(Estimate(spreads[0].mean() - spreads[1].mean(), se, 2 * len(x) - 2).p_value)


def _scatter(name: str, errors: Array) -> Row:
    """The SD pooled over both axes, with its χ² interval, and the test that they are equal."""
    if len(errors) < MIN_TRIALS:
        return {}
    df, sd = 2 * (len(errors) - 1), np.sqrt(np.var(errors, ddof=1) / 2)
    low, high = sd * np.sqrt(df / chdtri(df, np.array([0.025, 0.975])))
    return {
        f"n_{name}": len(errors),
        f"sd_{name}": sd,
        f"sd_{name}_low": low,
        f"sd_{name}_high": high,
        f"p_isotropy_{name}": levene(errors.real, errors.imag),
    }


def control_noise(trials: pd.DataFrame) -> pd.DataFrame:
    """For each participant and dot count: σm, the centroid task's SD, and σs from their difference.

    The centroid task's tests of isotropy carry Bonferroni's correction for the dot counts.
    """
    errors: dict[tuple, Array] = {}
    for task, aim, keys in (("motor", "target", PERSON), ("centroid", "centroid", CELL)):
        errors |= {
            key: point(own, "response") - point(own, aim)
            for key, own in usable(trials, task).groupby(keys)
        }
    rows = [
        {"group": group, "participant": participant, "n_dots": int(n_dots)}
        | _scatter("motor", errors.get((group, participant), np.empty(0)))
        | _scatter("sensorimotor", errors.get((group, participant, n_dots), np.empty(0)))
        for group, participant, n_dots in usable(trials, "main").groupby(CELL).groups
    ]
    names = [
        f"{column}_{name}"
        for name in ("motor", "sensorimotor")
        for column in ("n", "sd", "p_isotropy")
    ]
    table = from_rows(rows, [*CELL, *names])
    tests = table.groupby(PERSON).p_isotropy_sensorimotor.transform("count")
    difference = table.sd_sensorimotor**2 - table.sd_motor**2
    se = np.sqrt(
        table.sd_sensorimotor**4 / (table.n_sensorimotor - 1)
        + table.sd_motor**4 / (table.n_motor - 1)
    )
    return table.assign(
        p_isotropy_sensorimotor=(table.p_isotropy_sensorimotor * tests).clip(upper=1),
        sd_centroid=difference.clip(lower=0) ** 0.5,
        sd_centroid_low=(difference - 1.96 * se).clip(lower=0) ** 0.5,
        sd_centroid_high=(difference + 1.96 * se).clip(lower=0) ** 0.5,
        centroid_variance_se=se,
        floored=difference < 0,
    )


def deviations(trials: pd.DataFrame, aim: pd.DataFrame, task: Task) -> pd.DataFrame:
    """Each reach's squared deviation from the participant's median aim point, along and across."""
    main = (
        reaches(trials, task)
        .merge(aim[[*CELL, "shift_observed"]])
        .dropna(subset=["distance", "shift_observed"])
    )
    return main.assign(
        along=(main.radial - main.shift_observed * main.distance) ** 2,
        across=main.circumferential**2,
    )


def constant_bias(squares: pd.DataFrame) -> pd.DataFrame:
    """Each participant's mean offset from their aim points, which no model here allows for."""
    rows = []
    for keys, own in squares.groupby(PERSON):
        offset = point(own, "response") - own.shift_observed.to_numpy() * point(own, "centroid")
        x, y = mean_estimate(offset.real), mean_estimate(offset.imag)
        test = {"p_value": np.minimum(2 * np.minimum(x.p_value, y.p_value), 1)}
        rows.append(
            dict(zip(PERSON, keys, strict=True)) | x.columns("bias_x") | y.columns("bias_y") | test
        )
    return with_holm(from_rows(rows, [*PERSON, "bias_x", "bias_y", "p_value"]))


def noise_by_distance(squares: pd.DataFrame, keys: list[str], width: float) -> pd.DataFrame:
    """σr, σc and σa = √(σr² - σc²) in bins of the centroid's distance. Sparse bins have no SDs."""
    bins = squares.groupby([*keys, (squares.distance // width).rename("bin")])
    table = bins.agg(
        n=("along", "size"),
        distance=("distance", "mean"),
        along=("along", "mean"),
        across=("across", "mean"),
    )
    along, across = (table.pop(name).where(table.n >= MIN_IN_BIN) for name in ("along", "across"))
    sds = {
        "sd_radial": along**0.5,
        "sd_circumferential": across**0.5,
        "sd_aim": (along - across).clip(lower=0) ** 0.5,
    }
    return table.assign(**sds, floored=along < across, sparse=table.n < MIN_IN_BIN).reset_index()


def _aim_curve(distance: Array, excess: Array) -> Array:
    """Non-negative least squares for σa² = floor² + (slope · distance)²."""
    basis = np.column_stack([np.ones(len(distance)), distance**2])
    fits = [
        np.linalg.lstsq(basis * used, excess)[0].clip(min=0) for used in ([1, 1], [0, 1], [1, 0])
    ]
    return np.sqrt(min(fits, key=lambda fit: np.sum((excess - basis @ fit) ** 2)))


def _aim_columns(own: pd.DataFrame) -> Row:
    """A term at its bound of 0 is no estimate, and one distance cannot tell the two apart."""
    terms = _aim_curve(own.distance.to_numpy(), (own.along - own.across).to_numpy())
    separable = varies(own.distance, own.radial)
    columns: Row = {}
    for name, term in zip(AIM_CURVE, terms, strict=True):
        flag = NOT_IDENTIFIED if not separable else "" if term > 0 else AT_BOUND
        columns |= {name: np.nan if flag else term, f"{name}_flag": flag}
    return columns


def aim_curves(aim_noise: pd.DataFrame) -> pd.DataFrame:
    """The identified curves, to compute with: a term at its bound is 0 again."""
    known = aim_noise[aim_noise.aim_slope_flag != NOT_IDENTIFIED]
    return known.fillna(dict.fromkeys(AIM_CURVE, 0.0))


def aim_noise(squares: pd.DataFrame) -> pd.DataFrame:
    """A smooth σa for each participant, fitted to all trials so that no bin can be too sparse.

    For each dot count, `shift_sd` is the trial-to-trial SD of ρ that would give the same excess.
    """
    rows = []
    for keys, own in squares.groupby(PERSON):
        curve = _aim_columns(own)
        for n_dots, cell in own.groupby("n_dots"):
            excess = max((cell.along - cell.across).sum(), 0)
            rows.append(
                dict(zip(CELL, (*keys, n_dots), strict=True))
                | curve
                | {"sd_circumferential": np.sqrt(cell.across.mean())}
                | {"shift_sd": np.sqrt(excess / np.sum(cell.distance**2))}
            )
    flags = [f"{name}_flag" for name in AIM_CURVE]
    return from_rows(rows, [*CELL, *AIM_CURVE, "sd_circumferential", "shift_sd", *flags])
