"""What follows from the prior, the correlation between cues and the losses that are stated."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core import decision
from bayesnav.core.arrays import Array, ratio
from bayesnav.core.comparisons import Row, mean_test, table_of_tests
from bayesnav.core.errors import InputError
from bayesnav.core.fusion import fuse, fuse_correlated
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.settings import CueCombination, Loss
from bayesnav.cue_combination.summaries import positions
from bayesnav.cue_combination.trials import toward_prior
from bayesnav.ingest import formulas

NAMED: dict[str, decision.Loss | decision.Dirac] = {
    "dirac": decision.DIRAC,
    "absolute": decision.ABSOLUTE,
    "squared": decision.SQUARED,
}


def _line(rows: pd.DataFrame, dataset: CueCombination) -> tuple[float, float]:
    """The share of the way to the prior's mean that responses move, and their variance about that.

    Each condition and conflict has an intercept, so that no constant bias passes for a prior.
    """
    cells = [rows.condition, rows.conflict_size]
    error, pull = (
        x - x.groupby(cells).transform("mean")
        for x in (pd.Series(positions(rows, "error"), rows.index), toward_prior(rows, dataset))
    )
    spread, df = np.sum(np.abs(pull) ** 2), len(rows) - rows.groupby(cells).ngroups
    varies = dataset.prior is not None and spread > 1e-12 * len(rows) * dataset.prior.sd**2
    slope = np.sum(error * np.conj(pull)).real / spread if varies else np.nan
    axes = 2 if "target_x" in rows else 1
    return slope, ratio(
        np.sum(np.abs(error - np.nan_to_num(slope) * pull) ** 2), df - varies / axes
    )


def _fusion(var_a: Array, var_b: Array, correlation: float) -> tuple[Array, Array, Array]:
    covariance = correlation * np.sqrt(var_a * var_b)
    return fuse_correlated([0, 0], [[var_a, covariance], [covariance, var_b]])


def _predictions(person: pd.DataFrame, weights: pd.Series, dataset: CueCombination) -> Row:
    variances, prior = [weights.sd_cue_a**2, weights.sd_cue_b**2], dataset.prior
    if prior and prior.in_single_cue_trials:  # a pull toward the prior shrinks the noise too
        lines = (_line(person[person.condition == cue], dataset) for cue in ("cue_a", "cue_b"))
        variances = [
            variance / max(1 - np.nan_to_num(slope), 0.05) ** 2 for slope, variance in lines
        ]
    _, variance, (weight_a, _) = _fusion(variances[0], variances[1], dataset.cue_correlation or 0)
    row = {
        "weight_cue_a": weight_a,
        "sd_ignoring": np.sqrt(variance),
        "sd_observed": weights.sd_combined,
    }
    if prior and len(both := person[person.condition.isin(["combined", "conflict"])]):
        _, variance, (_, weight) = fuse([0, 0], [variance, prior.sd**2])
        slope, scatter = _line(both, dataset)
        # Eq. 10 holds over targets drawn from the prior. About one target, responses scatter less.
        row |= {
            "weight_prior": slope,
            "weight_prior_optimal": weight,
            "sd_posterior": np.sqrt(variance),
        }
        row |= {"sd_using": (1 - weight) * row["sd_ignoring"], "sd_observed": np.sqrt(scatter)}
    return row


def _tests(people: pd.DataFrame) -> Iterator[Row]:
    if "weight_prior" in people:
        yield from mean_test("weight", "ignoring", people.weight_prior)
        yield from mean_test("weight", "using", people.weight_prior - people.weight_prior_optimal)
        yield from mean_test("log SD", "using", np.log(people.sd_observed / people.sd_using))
    yield from mean_test("log SD", "ignoring", np.log(people.sd_observed / people.sd_ignoring))


def stated_fusion(
    trials: pd.DataFrame, weights: pd.DataFrame, dataset: CueCombination
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each participant against using the prior and ignoring it (Eqs. 8 to 11), and the tests."""
    rows, indexed = [], weights.set_index(["group", "participant"])
    if dataset.prior or dataset.cue_correlation is not None:
        for keys, person in trials[trials.excluded == ""].groupby(
            ["group", "participant"], sort=False
        ):
            rows.append(
                dict(zip(indexed.index.names, keys, strict=True))
                | _predictions(person, indexed.loc[keys], dataset)
            )
    people = from_rows(rows, ["group", "participant", "weight_cue_a", "sd_observed", "sd_ignoring"])
    return people, table_of_tests({group: _tests(own) for group, own in people.groupby("group")})


def as_function(loss: Loss) -> decision.Loss | decision.Dirac:
    if loss.multilinear:
        return decision.Multilinear(loss.multilinear.over, loss.multilinear.under)
    if loss.weighted:
        return decision.Squared(decision.Gaussian(loss.weighted.centre, loss.weighted.sd**2))
    if loss.formula in NAMED:
        return NAMED[loss.formula]
    formula = formulas.parse(loss.formula or "")
    assert formula is not None
    return lambda theta, action: formulas.evaluate(
        formula, lambda name: theta if name == "theta" else action
    )


def decisions(trials: pd.DataFrame, dataset: CueCombination) -> pd.DataFrame:
    """Along the way to the target, with the fused estimate at 0: where each loss says to stop."""
    rows, kept = [], trials[trials.excluded == ""]
    for (group, participant), person in (
        kept.groupby(["group", "participant"], sort=False) if dataset.losses else []
    ):
        cells = person.groupby(["condition", "pool"]).error_along
        variances = (cells.var() * (cells.size() - 1)).groupby("condition").sum() / (
            cells.size() - 1
        ).groupby("condition").sum()
        if not min(variances.cue_a, variances.cue_b) > 0:
            continue
        posterior = decision.Gaussian(
            0, _fusion(variances.cue_a, variances.cue_b, dataset.cue_correlation or 0)[1]
        )
        observed = person.error_along[person.condition == "combined"].mean()
        for name, loss in dataset.losses.items():
            try:
                action = decision.bayes_action(posterior, function := as_function(loss))
            except InputError as error:
                raise InputError(f"losses.{name} in config.yaml: {error}") from None
            least, incurred = decision.expected_loss(
                posterior, function, np.array([action, observed])
            )
            rows.append(
                {
                    "group": group,
                    "participant": participant,
                    "loss": name,
                    "sd_posterior": np.sqrt(posterior.variance),
                }
                | {
                    "bayes_action": action,
                    "observed": observed,
                    "expected_loss": least,
                    "expected_loss_observed": incurred,
                }
            )
    return from_rows(rows, ["group", "participant", "loss", "bayes_action", "observed"])
