"""Curves with lapses and intervals, beside psignifit's of the same counts."""

import warnings
from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from bayesnav.benchmarks.timing import Row, alone, compare
from bayesnav.core.arrays import Array, generator
from bayesnav.psychometric.fits import fit_curves

STIMULI = np.linspace(-8, 8, 10)


def _curves(count: int, repeats: int, seed: int) -> tuple[Array, Array]:
    """Each curve's true PSE and SD, and its number of "right" at each stimulus."""
    rng = generator(seed, str(count), str(repeats))
    pse, sd, lapse = rng.uniform([-2, 1.5, 0], [2, 4, 0.08], (count, 3)).T[..., None]
    return np.c_[pse, sd], rng.binomial(
        repeats, lapse / 2 + (1 - lapse) * ndtr((STIMULI - pse) / sd)
    )


def _ours(right: Array, repeats: int) -> Array:
    """Curve × (PSE, SD) × (estimate, from, to). Each curve has a lapse rate of its own."""
    people = np.repeat([f"{number:06}" for number in range(len(right))], len(STIMULI))
    counts = {"stimulus": np.tile(STIMULI, len(right)), "count": repeats, "response": right.ravel()}
    rest = {"group": "all", "condition": "all", "level": "", "conflict": 0.0, "excluded": ""}
    trials = pd.DataFrame({"participant": people} | counts | rest)
    fits = fit_curves(trials, None, "normal", generator(0))[0].assign(sd=lambda t: np.exp(t.log_sd))
    return np.stack([fits[[name, f"{name}_low", f"{name}_high"]] for name in ("pse", "sd")], 1)


def _theirs(right: Array, repeats: int) -> Array:
    import psignifit

    found = []
    for own in right:
        with warnings.catch_warnings(action="ignore"):
            counts = np.c_[STIMULI, own, np.full(len(own), repeats)]
            fit = psignifit.psignifit(counts, sigmoid="norm", experiment_type="equal asymptote")
        found.append(
            [
                [fit.parameter_estimate[name], *fit.confidence_intervals[name]["0.95"]]
                for name in ("threshold", "width")
            ]
        )
    return np.array(found) / np.array([1, 2 * ndtri(0.95)])[:, None]


def _recovery(truth: Array, found: Array, prefix: str = "") -> Row:
    """Root mean square errors, and the share of intervals that hold the truth."""
    estimate, low, high = np.moveaxis(found, -1, 0)
    return {
        f"{prefix}error_pse": np.sqrt(np.mean((estimate - truth)[:, 0] ** 2)),
        f"{prefix}error_log_sd": np.sqrt(np.mean(np.log(estimate[:, 1] / truth[:, 1]) ** 2)),
        f"{prefix}coverage": np.mean((low < truth) & (truth < high)),
    }


def _row(count: int, repeats: int, seed: int, with_peer: bool) -> Row:
    truth, right = _curves(count, repeats, seed)
    size, own = f"{count} curves × {repeats * len(STIMULI)} trials", _ours(right, repeats)
    task = "fit psychometric curves", size, lambda: _ours(right, repeats)
    if not (with_peer and find_spec("psignifit")):
        return alone(*task) | _recovery(truth, own)
    theirs: list[Array] = []
    row = compare(*task, "psignifit", lambda: theirs.append(_theirs(right, repeats)), repeats=1)
    return row | _recovery(truth, own) | _recovery(truth, theirs[0], "baseline_")


def rows(seed: int) -> Iterator[Row]:
    for count, repeats in [(49, 90), (100, 6), (100, 30), (490, 90), (4900, 90)]:
        yield _row(count, repeats, seed, with_peer=count <= 100)
