"""Which model a group follows. Scores are a table of participant × model, and higher is better."""

import numpy as np
import pandas as pd
from scipy.special import digamma, entr, expit, gammainc, gammaincinv, gammaln, logsumexp, softmax

from bayesnav.core.arrays import Array
from bayesnav.core.statistics import MIN_PARTICIPANTS, mean_estimate

QUANTILES = (np.arange(2000) + 0.5) / 2000
MOST_STEPS = 10_000
SURE = 0.95  # that a model is the commonest


def wins(scores: pd.DataFrame) -> pd.Series:
    """The share of rows in which each model is best. Those that tie, as nested ones can, share."""
    best = scores.ge(scores.max(axis=1) - 1e-6, axis=0)
    return best.div(best.sum(axis=1), axis=0).mean()


def _dirichlet(log_evidence: Array) -> tuple[Array, Array, bool]:
    """Each model's count, each participant's chance of following it, and whether they settled."""
    counts = np.ones(log_evidence.shape[1])
    for _ in range(MOST_STEPS):
        log_shares = digamma(counts) - digamma(counts.sum())
        belongs = softmax(log_evidence + log_shares, 1)
        counts, before = 1 + belongs.sum(0), counts
        if np.abs(counts - before).max() < 1e-8:
            return counts, belongs, True
    return counts, belongs, False


def random_effects(log_evidence: Array) -> tuple[Array, Array]:
    """Each model's expected share of the population, and the probability that it is the commonest.

    Stephan et al. (2009). The probability is protected (Rigoux et al., 2014): it allows that all
    models may be equally common.
    """
    log_evidence, models = np.asarray(log_evidence), np.shape(log_evidence)[1]
    counts, belongs, _ = _dirichlet(log_evidence)
    differ = np.sum(belongs * log_evidence + entr(belongs))
    differ += gammaln(models) + gammaln(counts).sum() - gammaln(counts.sum())
    chance = expit(np.sum(logsumexp(log_evidence, 1) - np.log(models)) - differ)
    # A Dirichlet's shares are gamma variables, and the largest is the commonest model.
    below = gammainc(counts[:, None, None], gammaincinv(counts[:, None], QUANTILES))
    exceedance = (below.prod(0) / QUANTILES).mean(1)
    return counts / counts.sum(), (1 - chance) * exceedance / exceedance.sum() + chance / models


def compare_models(log_evidence: pd.DataFrame) -> pd.DataFrame:
    """A row a model. `deficit` is its mean log evidence less that of the model with the most."""
    table = pd.DataFrame(
        {"n": len(log_evidence), "best_for": wins(log_evidence) * len(log_evidence)}
    )
    table["frequency"], table["p_commonest"] = random_effects(log_evidence)
    deficits = log_evidence.sub(log_evidence[log_evidence.mean().idxmax()], axis=0)
    table = table.assign(deficit=deficits.mean(), deficit_low=np.nan, deficit_high=np.nan)
    if len(deficits) >= MIN_PARTICIPANTS:
        table["deficit_low"], table["deficit_high"] = mean_estimate(deficits.T).interval
    table["converged"] = _dirichlet(log_evidence.to_numpy())[2]
    return table.rename_axis("model").reset_index()


def compare_by_group(fits: pd.DataFrame) -> pd.DataFrame:
    """From a row for each group, participant and model, with its `log_evidence`."""
    tables = [
        compare_models(
            rows.pivot(index="participant", columns="model", values="log_evidence")[
                rows.model.unique()
            ]
        ).assign(group=group)
        for group, rows in fits.groupby("group")
    ]
    return (
        pd.concat(tables).set_index("group").reset_index()
        if tables
        else pd.DataFrame(columns=["group", "model"])
    )
