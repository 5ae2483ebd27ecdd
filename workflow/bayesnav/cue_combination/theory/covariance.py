"""Appendix A in two dimensions, beside the scalar model, by held-out likelihood.

Covariances come from single-cue trials alone, and predict the double-cue ones. Each participant
is scored with the r, and the overall scale of variances, that fit the others best.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, Bins
from bayesnav.core.comparisons import Row, mean_test, table_of_tests
from bayesnav.core.fusion import fused_variance, optimal_weight, weight_matrix
from bayesnav.core.pooling import pool
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.calibration.conclusions import Group, groups_of
from bayesnav.cue_combination.calibration.measures import MIN_COHORT
from bayesnav.cue_combination.conditions import COMBINED, CUE_A, CUE_B
from bayesnav.cue_combination.summaries import positions

MODELS = ("round", "scalar", "full")  # the paper's; its weight with elongated scatter; Appendix A
EYE, RS = np.eye(2), np.linspace(0, 0.95, 20)


def _trace(matrices: Array) -> Array:
    return np.trace(matrices, axis1=-2, axis2=-1)[..., None, None]


def _through(matrix: Array, covariance: Array) -> Array:
    return matrix @ covariance @ matrix.mT


def response_model(model: str, cov_a: Array, cov_b: Array, r: float) -> tuple[Array, Array]:
    """The matrix that weights cue A in the response, and the response's covariance (R−).

    The loss weight is round, with the variance c² that gives this r on average over the axes.
    """
    if model == "round":
        cov_a, cov_b = _trace(cov_a) * EYE / 2, _trace(cov_b) * EYE / 2
    if model == "full":
        weight = weight_matrix(cov_a, cov_b)
        posterior = weight @ cov_a
    else:
        weight = optimal_weight(_trace(cov_a), _trace(cov_b)) * EYE
        posterior = fused_variance(_trace(cov_a), _trace(cov_b)) * EYE / 2
    loss = _trace(posterior) / 2 * (1 - r) / max(r, 1e-12) * EYE  # Eq. D6
    pull = weight_matrix(loss, posterior)  # Eq. A72, as μ − R(μ − b)
    weight = weight - pull @ (weight - EYE / 2)
    return weight, _through(weight, cov_a) + _through(EYE - weight, cov_b) + _through(pull, loss)


def single_cue_covariances(group: Group) -> Iterator[Array]:
    """Ten trials say little about a covariance, so its size and its shape are partially pooled."""
    design, measures, residual = group.design, group.cohort.measures, group.summary.residual
    shapes = design.cells.sum(residual**2)[:, :2] / design.cells.sum(np.abs(residual) ** 2)[:, :2]
    for cue in (CUE_A, CUE_B):
        size = np.exp(pool(measures.unbiased_log_variance[cue], measures.own_noise[cue]).mean)
        noise = 1 / (measures.freedom[cue] + 1)
        c, s = (0.999 * pool(part(shapes[:, cue]), noise).mean for part in (np.real, np.imag))
        c, s = np.array([c, s]) / np.maximum(np.hypot(c, s) / 0.99, 1)
        yield np.moveaxis(size / 2 * np.array([[1 + c, s], [s, 1 - c]]), -1, 0)


def _held_out(group: Group) -> Iterator[pd.DataFrame]:
    (cov_a, cov_b), design = tuple(single_cue_covariances(group)), group.design
    used = (design.condition >= COMBINED) & (group.trials.excluded == "").to_numpy()
    who, base = design.participant[used], design.pool[used] // design.levels
    people = Bins((who,), design.cells.shape[:1])
    pools = Bins((who, base), (design.cells.shape[0], base.max() + 1))
    # A bias that a pool's double-cue trials share is taken out, at a degree of freedom.
    error, conflict = (
        np.array([x.real, x.imag]) - pools.to_trials(pools.mean(np.array([x.real, x.imag])))
        for x in (positions(group.trials, "error")[used], design.conflict[used])
    )
    freedom = (pools.sum(np.ones(len(who))) - 1).clip(min=0).sum(-1)
    for model in MODELS:
        squares, log_sizes = np.empty((2, len(RS), len(freedom)))
        for place, r in enumerate(RS):
            weight, covariance = response_model(model, cov_a, cov_b, r)
            miss = error - np.einsum("tij,jt->it", weight[who], conflict)
            squares[place] = people.sum(
                np.einsum("it,tij,jt->t", miss, np.linalg.inv(covariance)[who], miss)
            )
            log_sizes[place] = freedom * np.linalg.slogdet(2 * np.pi * covariance)[1]

        def others(values: Array) -> Array:
            return values.sum(-1, keepdims=True) - values

        scale = others(squares) / (2 * others(freedom))
        best = np.argmin(others(log_sizes) + 2 * others(freedom) * np.log(scale), 0)
        scores = -(log_sizes + squares / scale) / (2 * freedom) - np.log(scale)
        for loss, choice in (("squared", 0 * best), ("weighted", best)):
            columns = {
                "group": group.name,
                "participant": group.participants,
                "model": model,
                "loss": loss,
            }
            yield pd.DataFrame(columns).assign(
                r=RS[choice], log_likelihood=scores[choice, np.arange(len(best))]
            )


def _tests(scores: pd.DataFrame) -> Iterator[Row]:
    wide = scores.pivot(index="participant", columns=["loss", "model"], values="log_likelihood")
    for loss in ("squared", "weighted"):
        for first, second in (("full", "round"), ("scalar", "round"), ("full", "scalar")):
            yield from mean_test(
                f"{loss} loss",
                f"{first} − {second}",
                wide[loss, first] - wide[loss, second],
                id=f"{loss}_loss/{first}_{second}",
            )


def compare_covariances(trials: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each participant's held-out log likelihood a trial, and paired tests between the models."""
    scores = {
        group.name: pd.concat(_held_out(group))
        for group in groups_of(trials)
        if "target_x" in trials
        and len(group.participants) >= MIN_COHORT
        and (group.design.condition >= COMBINED).any()
        and group.trials.error_across.std() > 1e-9 * group.trials.error_along.std()
    }
    rows = [row for table in scores.values() for row in table.to_dict("records")]
    tests = table_of_tests({name: _tests(table) for name, table in scores.items()})
    return from_rows(rows, ["group", "participant", "model", "loss", "r", "log_likelihood"]), tests
