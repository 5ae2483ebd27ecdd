import numpy as np
import pytest
from helpers import cue_weights, published_analysis, simulated
from scipy import optimize, stats

from bayesnav.core.fusion import fused_variance
from bayesnav.cue_combination import models
from bayesnav.cue_combination.published import weighted_loss

TRIALS = 400_000


def appendix_d(var_a, var_b, r, midpoint_from, extra_loss_variance=None):
    """Responses made one trial at a time, as the appendix tells it, with an explicit c²."""
    rng = np.random.default_rng(0)
    a, again_a = rng.normal(0, var_a**0.5, (2, TRIALS))
    b, again_b = rng.normal(0, var_b**0.5, (2, TRIALS))
    posterior = (a / var_a + b / var_b) / (1 / var_a + 1 / var_b)
    var_p = 1 / (1 / var_a + 1 / var_b)
    c2 = var_p / r - var_p if extra_loss_variance is None else extra_loss_variance
    midpoint = {"same": (a + b) / 2, "fresh": (again_a + again_b) / 2, "none": 0 * a}[midpoint_from]
    return posterior - r * (posterior - rng.normal(midpoint, c2**0.5))


@pytest.mark.parametrize(("var_a", "var_b", "r"), [(0.16, 0.36, 0.4), (2, 0.1, 0.8), (1, 1, 0.05)])
@pytest.mark.parametrize(
    ("formula", "midpoint_from"),
    [
        (models.resampling_variance, "fresh"),
        (models.no_resampling_variance, "same"),
        (models.constant_mean_variance, "none"),
    ],
)
def test_variances_agree_with_trial_by_trial_simulation(formula, midpoint_from, var_a, var_b, r):
    simulated_variance = appendix_d(var_a, var_b, r, midpoint_from).var()
    assert formula(var_a, var_b, r) == pytest.approx(simulated_variance, rel=0.01)


def test_mixture_variance_agrees_with_alternating_navigators():
    rng = np.random.default_rng(0)
    a, b = rng.normal(-1, 0.3, TRIALS), rng.normal(1, 0.9, TRIALS)
    responses = np.where(rng.random(TRIALS) < 0.3, (a + b) / 2, 0.9 * a + 0.1 * b)
    expected = models.mixture_variance(0.09, 0.81, 0.3, mu=-0.8, b=0)
    assert responses.var() == pytest.approx(expected, rel=0.01)


def test_noise_aware_r_minimises_simulated_variance():
    best = optimize.minimize_scalar(lambda r: appendix_d(0.2, 0.7, r, "fresh", 0.1).var())
    r = models.noise_aware_reliability(0.2, 0.7, 0.1)
    assert r == pytest.approx(best.x, abs=0.005)
    assert models.constant_mean_variance(0.2, 0.7, r) == pytest.approx(best.fun, rel=0.01)


def test_bayes_action_minimises_weighted_squared_error():
    theta = np.linspace(-10, 10, 4001)
    weighted = stats.norm.pdf(theta, 1.2, 0.5) * stats.norm.pdf(theta, -0.4, 0.8)
    best = optimize.minimize_scalar(lambda action: (weighted * (theta - action) ** 2).sum())
    r = models.relative_reliability(0.25, 0.64)
    assert models.bayes_action(1.2, -0.4, r) == pytest.approx(best.x)


@pytest.mark.parametrize("seed", range(10))
def test_r_is_the_bounded_least_squares_solution(seed):
    mu, b = np.random.default_rng(seed).normal(size=(2, 3))
    best = optimize.lsq_linear((mu - b)[:, None], mu, bounds=(0, 1), method="bvls")
    assert weighted_loss.fit_r(mu, b)[0] == pytest.approx(best.x[0])


@pytest.mark.parametrize("c2", [0, 0.003, 0.2, 40, np.inf])
def test_a_common_loss_variance_is_recovered(c2):
    var_p, pull = np.random.default_rng(0).uniform(0.05, 0.5, (2, 12))
    mu = models.relative_reliability(var_p, c2) * pull
    found, _ = weighted_loss.fit_loss_variance(
        mu, mu - pull, lambda c2: models.relative_reliability(var_p, c2), 0.2
    )
    assert found == pytest.approx(c2, rel=1e-3)


@pytest.mark.parametrize("conflict", [{"rotation": 20}, {"shift": -0.8}])
@pytest.mark.parametrize("resampling", [False, True])
def test_long_experiments_recover_r_and_the_process(conflict, resampling):
    trials = simulated(
        participants=12, trials=3000, r=0.4, resampling=resampling, conflict=conflict
    )
    weights = cue_weights(trials)
    fit = published_analysis(weights).loc["all"]
    assert fit.r == pytest.approx(0.4, abs=0.05)
    assert fit.p_resampling == pytest.approx(float(resampling), abs=0.01)
    assert fit.sd_average == pytest.approx(fit.sd_observed, rel=0.02)
    corrected = weighted_loss.correct_weights(weights, weighted_loss.fit_weighted_loss(weights))
    assert np.abs(corrected.weight_corrected - corrected.weight_optimal).max() < 0.05


def test_every_variance_model_is_the_standard_one_at_r_zero():
    for formula in (models.resampling_variance, models.no_resampling_variance):
        assert formula(0.3, 0.5, 0) == fused_variance(0.3, 0.5)
