"""Mixed analyses of variance, from statsmodels' F-tests on orthonormal scores."""

from collections.abc import Iterator, Sequence
from itertools import compress, product

import numpy as np
import pandas as pd
from scipy.linalg import helmert
from scipy.special import fdtrc

from bayesnav.core.arrays import Array
from bayesnav.core.comparisons import Row

ANOVA_COLUMNS = "group measure effect n f df_effect df_error epsilon p_value id".split()  # noqa: SIM905


def _effects(factors: Sequence[str], levels: Sequence[int]) -> Iterator[tuple[list[str], Array]]:
    """Each set of factors, with its orthonormal contrasts among the cells: cell × contrast."""
    for involved in product([False, True], repeat=len(factors)):
        parts = (
            helmert(count, full=True)[1:] if is_involved else helmert(count, full=True)[:1]
            for count, is_involved in zip(levels, involved, strict=True)
        )
        contrasts: Array = np.ones((1, 1))
        for part in parts:
            contrasts = np.kron(contrasts, part)
        yield list(compress(factors, involved)), contrasts.T


def anova(values: Array, within: list[str], between: pd.DataFrame | None = None) -> Iterator[Row]:
    """Of participant × level × level …, with a column of `between` for each other factor.

    Sums of squares are of type III, and p-values carry the Greenhouse-Geisser correction. Where
    groups differ in size, unequal variances bend the F-test. `p_robust` then allows for them, by
    HC3 tests of each score with Bonferroni's correction.
    """
    from statsmodels.regression.linear_model import OLS  # slow to import, and seldom needed

    n = len(values)
    between = pd.DataFrame(index=range(n)) if between is None else between
    levels = between.nunique().tolist()
    codes = [pd.factorize(column)[0] for _, column in between.items()]
    cell = np.ravel_multi_index(codes, levels) if codes else np.zeros(n, int)
    sizes = np.bincount(cell, minlength=np.prod(levels, dtype=int))
    if sizes.min() < 2:
        return
    design = np.eye(len(sizes))[cell]  # a mean for each cell
    for repeated, contrasts in _effects(within, values.shape[1:]):
        scores, k = values.reshape(n, -1) @ contrasts, contrasts.shape[1]
        if not k:
            continue
        fit = OLS(scores.ravel(), np.kron(design, np.eye(k))).fit()
        if not fit.ssr > 1e-20 * np.sum(values**2):
            continue
        error = fit.resid.reshape(n, k).T @ fit.resid.reshape(n, k)
        epsilon = np.trace(error) ** 2 / (k * np.sum(error**2))
        robust = [OLS(y, design).fit(cov_type="HC3") for y in scores.T] if np.ptp(sizes) else []
        for factors, hypothesis in _effects(list(between), levels):
            if not (factors or repeated) or not hypothesis.size:
                continue
            test = fit.f_test(np.kron(hypothesis.T, np.eye(k)))
            df, error_df = test.df_num, test.df_denom
            row = {
                "effect": " × ".join(factors + repeated),
                "id": "-".join(factors + repeated),
                "n": n,
                "f": test.fvalue,
                "df_effect": int(df),
                "df_error": int(error_df),
                "epsilon": epsilon,
                "p_value": fdtrc(epsilon * df, epsilon * error_df, test.fvalue),
                "eta_squared": test.fvalue * df / (test.fvalue * df + error_df),
            }
            if robust:
                least = min(float(own.f_test(hypothesis.T).pvalue) for own in robust)
                row["p_robust"] = min(k * least, 1)
            yield row
