import numpy as np
import pandas as pd
import pytest
from helpers import expected_table, needs_shared
from scipy import integrate, stats

from bayesnav.core import statistics
from bayesnav.core.arrays import Bins


@needs_shared
def test_jzs_agrees_with_the_bayesfactor_package_of_r():
    for row in pd.read_csv(expected_table("jzs_bayes_factors")).itertuples():
        ours = np.exp(statistics.log_jzs_bayes_factor(row.t, row.n, row.scale))
        assert ours == pytest.approx(row.bf_null, rel=1e-4)


@pytest.mark.parametrize(("t", "n", "scale"), [(0.3, 3, 1), (2.5, 12, 0.707), (-4, 40, 1)])
def test_jzs_agrees_with_integrating_the_noncentral_t(t, n, scale):
    def density(effect):
        return stats.nct.pdf(t, n - 1, effect * n**0.5) * stats.cauchy.pdf(effect, scale=scale)

    expected = stats.t.pdf(t, n - 1) / integrate.quad(density, -5, 5, points=[t / n**0.5])[0]
    assert np.exp(statistics.log_jzs_bayes_factor(t, n, scale)) == pytest.approx(expected, rel=1e-4)


def test_overwhelming_evidence_keeps_a_finite_log():
    assert -1e5 < statistics.log_jzs_bayes_factor(200, 10_000) < -1000


def test_evidence_differences_are_equation_b3():
    first, second = np.random.default_rng(0).normal(size=(2, 15))
    expected = ((first**2).sum() / (second**2).sum()) ** (-15 / 2) * 15**0.5
    log_bf = statistics.log_evidence(first) - statistics.log_evidence(second, 1)
    assert np.exp(log_bf) == pytest.approx(expected)


def test_mean_estimate_agrees_with_scipy():
    values = np.random.default_rng(1).normal(0.4, size=11)
    ours, theirs = statistics.mean_estimate(values), stats.ttest_1samp(values, 0)
    assert ours.p_value == pytest.approx(theirs.pvalue)
    assert ours.interval == pytest.approx(tuple(theirs.confidence_interval()))


def principal_axis(x, y):
    direction = np.linalg.svd(np.column_stack([x - x.mean(), y - y.mean()]))[2][0]
    slope = direction[1] / direction[0]
    return slope, y.mean() - slope * x.mean()


@pytest.mark.parametrize("true_slope", [-3, 0.2, 0.7, 2])
@pytest.mark.parametrize(
    ("slope_from", "oracle"),
    [
        (statistics.ordinary_slope, lambda x, y: np.polyfit(x, y, 1)),
        (statistics.orthogonal_slope, principal_axis),
    ],
)
def test_jackknife_agrees_with_refitting_without_each_point(slope_from, oracle, true_slope):
    x, noise = np.random.default_rng(2).normal(size=(2, 14))
    y = 1 + true_slope * x + 0.3 * noise
    refits = np.array([oracle(np.delete(x, i), np.delete(y, i)) for i in range(14)])
    intercept, slope = statistics.jackknife_line(x, y, slope_from)
    assert [slope.value, intercept.value] == pytest.approx(oracle(x, y))
    assert [slope.se, intercept.se] == pytest.approx(np.sqrt(13 * refits.var(0)))


@pytest.mark.parametrize("seed", range(5))
def test_bins_agree_with_a_loop_on_uneven_designs(seed):
    rng = np.random.default_rng(seed)
    rows, columns, values = rng.integers(5, size=40), rng.integers(4, size=40), rng.random((3, 40))
    sums = Bins((rows, columns), (5, 4)).sum(values)
    for row, column in np.ndindex(5, 4):
        inside = (rows == row) & (columns == column)
        assert sums[:, row, column] == pytest.approx(values[:, inside].sum(1))
