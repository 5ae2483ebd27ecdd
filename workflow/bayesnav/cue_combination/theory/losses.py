"""Where the losses that a dataset states would have each participant stop."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core import decision
from bayesnav.core.comparisons import Row, mean_test, table_of_tests
from bayesnav.core.errors import InputError
from bayesnav.core.fusion import fuse_pair
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.settings import CueCombination, Loss
from bayesnav.ingest import formulas

NAMED: dict[str, decision.Loss | decision.Dirac] = {
    "dirac": decision.DIRAC,
    "absolute": decision.ABSOLUTE,
    "squared": decision.SQUARED,
}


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
            0, float(fuse_pair(variances.cue_a, variances.cue_b, dataset.cue_correlation or 0)[1])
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


def decision_tests(people: pd.DataFrame) -> pd.DataFrame:
    """How far beyond each loss's Bayes action the combined responses lie."""

    def tests(rows: pd.DataFrame) -> Iterator[Row]:
        for name, own in rows.groupby("loss", sort=False):
            yield from mean_test(
                "beyond the action", name, own.observed - own.bayes_action, id=name
            )

    return table_of_tests({group: tests(rows) for group, rows in people.groupby("group")})
