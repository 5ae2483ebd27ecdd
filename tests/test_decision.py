"""Losses, fusion and model comparison, against numerical minimisation and simulation."""

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, optimize, stats

from bayesnav.core import circular, fusion
from bayesnav.core.arrays import generator
from bayesnav.core.decision import (
    ABSOLUTE,
    DIRAC,
    SQUARED,
    Gaussian,
    Gridded,
    Multilinear,
    Squared,
    bayes_action,
    expected_loss,
)
from bayesnav.core.errors import InputError
from bayesnav.core.fusion import fuse_correlated, fuse_pair
from bayesnav.core.likelihood import intervals, maximise
from bayesnav.core.selection import compare_models, random_effects
from bayesnav.reports.selection import commonest

LOSSES = [ABSOLUTE, Multilinear(1, 4), SQUARED, Squared(Gaussian(1.0, 0.7)), Squared(np.exp)]


def by_quadrature(density, loss, action, low, high):
    return integrate.quad(lambda x: density(x) * loss(x, action), low, high, points=[action])[0]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("seed", range(3))
def test_closed_forms_agree_with_numerical_minimisation(loss, seed):
    mean, sd = generator(seed).uniform([-1, 0.3], [2, 1.5])
    posterior, density = Gaussian(mean, sd**2), stats.norm(mean, sd).pdf
    best = optimize.minimize_scalar(
        lambda a: by_quadrature(density, loss, a, -15, 15), bounds=(-6, 6)
    )
    assert bayes_action(posterior, loss) == pytest.approx(best.x, abs=1e-3)
    assert expected_loss(posterior, loss, best.x) == pytest.approx(best.fun, rel=1e-5)
    assert bayes_action(posterior, lambda theta, a: loss(theta, a)) == pytest.approx(
        best.x, abs=5e-3
    )


def test_on_a_skewed_uneven_grid_each_loss_picks_its_own_statistic():
    gamma, points = stats.gamma(3), np.linspace(0, 6, 6000) ** 2
    posterior = Gridded(points, gamma.pdf(points) * np.gradient(points))
    actions = [
        bayes_action(posterior, loss) for loss in (DIRAC, ABSOLUTE, SQUARED, Multilinear(1, 2))
    ]
    assert actions == pytest.approx([2, gamma.median(), 3, gamma.ppf(2 / 3)], abs=0.005)
    assert expected_loss(posterior, DIRAC, 2.0) == pytest.approx(-gamma.pdf(2), rel=1e-4)
    assert expected_loss(posterior, SQUARED, 3.0) == pytest.approx(gamma.var(), rel=1e-4)


def test_a_loss_with_steps_finds_the_heavier_of_two_modes():
    points = np.linspace(-8, 8, 1601)
    posterior = Gridded(
        points, 0.4 * stats.norm.pdf(points, -3, 0.1) + 0.6 * stats.norm.pdf(points, 4, 0.5)
    )
    assert bayes_action(posterior, lambda theta, a: abs(theta - a) > 1) == pytest.approx(
        4, abs=0.02
    )


def test_an_impossible_posterior_is_refused():
    with pytest.raises(InputError, match="increasing"):
        Gridded([1, 0], [1, 1])
    with pytest.raises(InputError, match="0 or more"):
        Gridded([0, 1], [1, np.nan])


def test_many_cues_and_a_prior_fuse_to_the_product_of_their_densities():
    means, sds, x = np.array([0, 1, 3, -1]), np.array([1, 2, 1.5, 4]), np.linspace(-9, 9, 2001)
    mass = stats.norm.pdf(x[:, None], means, sds).prod(1)
    mean, variance, _ = fusion.fuse(means, sds**2)
    assert [mean, variance] == pytest.approx(
        [np.average(x, weights=mass), np.average((x - mean) ** 2, weights=mass)]
    )


def test_correlated_cues_get_the_weights_with_the_least_variance():
    covariance = np.cov(generator(0).normal(size=(3, 6)))

    def variance(free):
        weights = np.append(free, 1 - free.sum())
        return weights @ covariance @ weights

    best = optimize.minimize(variance, [0.3, 0.3], tol=1e-10)
    _, least, weights = fusion.fuse_correlated([0, 0, 0], covariance)
    assert [least, *weights[:2]] == pytest.approx([best.fun, *best.x], abs=1e-5)


def test_the_two_dimensional_bayes_action_minimises_weighted_loss():
    posterior, weight = ([0, 1], [[2, 1], [1, 1]]), ([2, -1], [[1, -0.5], [-0.5, 3]])
    grid = np.mgrid[-8:8:161j, -8:8:161j].reshape(2, -1).T
    mass = np.prod([stats.multivariate_normal(*g).pdf(grid) for g in (posterior, weight)], 0)
    best = optimize.minimize(lambda a: mass @ np.sum((grid - a) ** 2, 1) / mass.sum(), [0, 0])
    mean, covariance = fusion.fuse_vectors(*posterior, *weight)
    assert mean == pytest.approx(best.x, abs=1e-4)
    assert covariance == pytest.approx(np.cov(grid.T, aweights=mass, ddof=0), abs=1e-4)


def test_directions_fuse_to_the_product_of_von_mises_densities():
    x = np.radians(np.arange(360.0))
    mass = stats.vonmises.pdf(x, 3, np.radians(350)) * stats.vonmises.pdf(x, 8, np.radians(100))
    mean, kappa = circular.fuse_directions(350, 3, 100, 8)
    assert mass / mass.sum() == pytest.approx(
        np.radians(stats.vonmises.pdf(x, kappa, np.radians(mean)))
    )
    draws = generator(0).vonmises(0, 4, 200_000)
    assert circular.concentration(np.degrees(stats.circstd(draws))) == pytest.approx(4, rel=0.01)


def test_maximum_likelihood_and_its_interval_match_the_closed_form():
    data, bounds = generator(0).normal(3, 2, 2000), np.array([[-10, -3, 0], [10, 3, 1]])

    def log_densities(values):
        return stats.norm.logpdf(data, values[0], np.exp(values[1]))

    fit = maximise(log_densities, [0, 0, 0.5], bounds)
    limits = intervals(log_densities, fit, bounds)
    assert fit.values[:2] == pytest.approx([data.mean(), np.log(data.std())], abs=2e-3)
    assert np.ptp(limits[:, 0]) == pytest.approx(2 * 1.96 * stats.sem(data), rel=0.03)
    assert (fit.parameters, limits[:, 2].tolist()) == (3, [0, 1])


def test_random_effects_count_people_and_do_not_mistake_a_split_for_a_winner():
    sure = np.repeat(100 * np.eye(3), [20, 6, 0], 0)
    frequency, p = random_effects(sure)
    assert frequency == pytest.approx(np.array([21, 7, 1]) / 29)
    assert p[0] == pytest.approx(stats.beta.sf(0.5, 21, 7), abs=2e-3)
    assert random_effects(np.repeat(100 * np.eye(3), [4, 3, 3], 0))[1].max() < 0.4
    outlier = pd.DataFrame({"a": [5.0] * 11 + [-500], "b": 0.0})
    assert compare_models(outlier).set_index("model").frequency.idxmax() == "a"


def test_the_closed_form_for_two_cues_is_the_matrix_one():
    rng = np.random.default_rng(0)
    for (a, b), rho in zip(rng.lognormal(size=(50, 2)), rng.uniform(-1, 1, 50), strict=True):
        shared = rho * np.sqrt(a * b)
        _, variance, weights = fuse_correlated([0, 0], [[a, shared], [shared, b]])
        assert fuse_pair(a, b, rho) == pytest.approx((weights[0], variance))


def test_without_a_clear_winner_the_model_named_is_the_one_that_fits_most_people():
    slightly_b, strongly_a = [[0, 0.05, -9]] * 5, [[9, 0, 0]] * 2
    compared = compare_models(pd.DataFrame(slightly_b + strongly_a, columns=[*"abc"]))
    assert compared.set_index("model").frequency.idxmax() == "a"
    assert commonest(compared, {"b": "B"}).startswith("B fits 5 of 7 participants best. No model")
