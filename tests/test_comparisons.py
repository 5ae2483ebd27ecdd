import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayesnav.core.anova import anova
from bayesnav.core.bounds import censored_median
from bayesnav.core.comparisons import correlation_test, holm, mean_test, welch_test
from bayesnav.core.slopes import slope

rng = np.random.default_rng(0)
X, Y = pd.Series(rng.normal(size=12)), pd.Series(rng.normal(0.5, 2, 12))


def test_t_tests_and_correlations_agree_with_scipy():
    (one_sided,) = mean_test("", "", Y - X, one_sided=True)
    assert one_sided["p_value"] == pytest.approx(
        stats.ttest_rel(Y, X, alternative="greater").pvalue
    )
    (welch,) = welch_test("", "", X, Y[:7])
    assert welch["p_value"] == pytest.approx(stats.ttest_ind(X, Y[:7], equal_var=False).pvalue)
    (ours,), theirs = correlation_test("", "", X, Y), stats.pearsonr(X, Y)
    assert (ours["estimate"], ours["p_value"]) == pytest.approx(tuple(theirs))
    assert (ours["estimate_low"], ours["estimate_high"]) == pytest.approx(
        tuple(theirs.confidence_interval())
    )


def test_repeated_measures_anova_agrees_with_textbook_sums_of_squares():
    values = np.random.default_rng(1).normal(size=(9, 3, 5)) + np.arange(5) / 3
    centred = values - values.mean(1, keepdims=True)
    scores = {"a": centred.mean(2), "b": values.mean(1) - values.mean((1, 2))[:, None]}
    scores["a × b"] = centred - centred.mean(2, keepdims=True)
    rows = {row["effect"]: row for row in anova(values, ["a", "b"])}
    assert {name: (r["df_effect"], r["df_error"]) for name, r in rows.items()} == {
        "a": (2, 16),
        "b": (4, 32),
        "a × b": (8, 64),
    }
    for name, score in scores.items():
        f = 9 * np.sum(score.mean(0) ** 2) / (np.sum((score - score.mean(0)) ** 2) / 8)
        assert rows[name]["f"] == pytest.approx(f)
    eigenvalues = np.linalg.eigvalsh(np.cov(scores["b"].T))
    assert rows["b"]["epsilon"] == pytest.approx(
        eigenvalues.sum() ** 2 / (4 * np.sum(eigenvalues**2))
    )


def test_a_mixed_anova_of_two_by_two_is_a_pair_of_t_tests():
    strategy = pd.Series(["p"] * 5 + ["q"] * 7, name="strategy")
    rows = {
        row["effect"]: row for row in anova(np.column_stack([X, Y]), ["model"], strategy.to_frame())
    }
    for effect, score in {"strategy": X + Y, "strategy × model": X - Y}.items():
        assert rows[effect]["p_value"] == pytest.approx(
            stats.ttest_ind(score[:5], score[5:]).pvalue
        )
        assert rows[effect]["df_error"] == 10


def test_holm_counts_no_empty_test():
    adjusted = holm([np.nan, 0.02, np.nan, 0.3])
    assert adjusted == pytest.approx([np.nan, 2 * 0.02, np.nan, 0.3], nan_ok=True)


def test_a_median_counts_those_who_have_only_an_interval():
    def median(values):
        fits = pd.DataFrame({"sd": values, "sd_low": 0.0, "sd_high": 0.5})
        return [censored_median(fits, "sd")[f"median{end}"] for end in ("", "_least", "_most")]

    assert median([np.nan, np.nan, 1, 2, 3]) == [1, 1, 1]  # and 2 without them
    assert median([np.nan, np.nan, np.nan, 2, 3]) == pytest.approx([np.nan, 0, 0.5], nan_ok=True)


def test_a_slope_within_levels_is_that_of_a_regression_with_dummies():
    level, x, noise = np.repeat([1, 2, 5], 20), *np.random.default_rng(2).normal(size=(2, 60))
    y = level**2 + 0.3 * x + noise
    design = np.column_stack([x, level[:, None] == [1, 2, 5]])
    assert slope(y, x, holding=level) == pytest.approx(np.linalg.lstsq(design, y)[0][0])


def test_a_narrow_range_has_a_slope_if_the_outcome_is_precise_enough():
    x, noise = np.random.default_rng(3).normal([[1000], [0]], 2, (2, 500))
    assert slope(x / 2 + noise / 10, x) == pytest.approx(0.5, abs=0.02)
    assert np.isnan(slope(x / 2 + 50 * noise, x))
