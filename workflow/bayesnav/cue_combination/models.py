"""The equations of McNamara & Chen (2022). Every function broadcasts.

Positions lie on Appendix B's line: the mean conflict response at 0, cue A at -dA, cue B at +dB.
"""

import numpy as np

from bayesnav.core.arrays import Array, Numbers, ratio
from bayesnav.core.fusion import fused_mean, fused_variance


def empirical_weight(distance_a: Numbers, distance_b: Numbers) -> Array:
    """The weight on cue A that the mean conflict response implies (Table 1).

    >>> float(empirical_weight(distance_a=1, distance_b=3))
    0.75
    """
    return ratio(distance_b, distance_a + distance_b)


def posterior_and_midpoint(
    weight: Numbers, distance_a: Numbers, distance_b: Numbers
) -> tuple[Numbers, Numbers]:
    """μ, where the standard model aims, and b, the centre of the loss weight (Appendix B).

    >>> posterior_and_midpoint(0.75, distance_a=1, distance_b=3)
    (0.0, 1.0)
    """
    return fused_mean(-distance_a, distance_b, weight), (distance_b - distance_a) / 2


def bayes_action(mu: Numbers, b: Numbers, r: Numbers) -> Numbers:
    """The best response under Gaussian weighted squared-error loss (Eq. 27).

    >>> bayes_action(mu=1.0, b=0.0, r=0.25)
    0.75
    """
    return mu - r * (mu - b)


def relative_reliability(var_posterior: Numbers, var_loss: Numbers) -> Numbers:
    """r, from the posterior's variance σ² and the loss weight's variance c² (Eq. 26).

    >>> relative_reliability(var_posterior=1, var_loss=3)
    0.25
    """
    return var_posterior / (var_posterior + var_loss)


def corrected_weight(
    weight: Numbers, distance_a: Numbers, distance_b: Numbers, r: Numbers
) -> Array:
    """The empirical weight with the pull of the loss taken out (Eq. C13), kept within [0, 1].

    >>> float(corrected_weight(0.75, distance_a=2, distance_b=2, r=0.5))  # 0.5 + 0.5 · 1/4
    0.625
    """
    mu, b = posterior_and_midpoint(weight, distance_a, distance_b)
    pull = r * (mu - b) / (distance_a + distance_b)
    return (empirical_weight(distance_a, distance_b) - pull).clip(0, 1)


def midpoint_variance(var_a: Numbers, var_b: Numbers) -> Numbers:
    """The variance of the plain average of the two cues.

    >>> midpoint_variance(1, 3)
    1.0
    """
    return (var_a + var_b) / 4


def constant_mean_variance(var_a: Numbers, var_b: Numbers, r: Numbers) -> Numbers:
    """Response variance when the loss weight keeps one mean on every trial.

    Eq. D5 without the cues' own noise in the weight: (1 - r)²σP² + r²c², with Eq. D6 for c².

    >>> constant_mean_variance(2, 2, r=0.5)
    0.5
    """
    return (1 - r) * fused_variance(var_a, var_b)


def resampling_variance(var_a: Numbers, var_b: Numbers, r: Numbers) -> Numbers:
    """Response variance when the loss weight comes from a fresh look at the cues (R+).

    Eq. D5 with Eq. D6 substituted, which keeps it finite at r = 0.

    >>> resampling_variance(2, 2, r=0.5)  # 0.5 + 0.5² · 1
    0.75
    """
    return constant_mean_variance(var_a, var_b, r) + r**2 * midpoint_variance(var_a, var_b)


def no_resampling_variance(var_a: Numbers, var_b: Numbers, r: Numbers) -> Numbers:
    """Response variance when one look serves posterior and loss weight alike (R-).

    Eq. D5, in which their covariance is σP² (Eq. D9).

    >>> no_resampling_variance(2, 2, r=0.5)  # 0.75 + 2 · 0.5² · 1
    1.25
    """
    return resampling_variance(var_a, var_b, r) + 2 * r * (1 - r) * fused_variance(var_a, var_b)


def mixture_variance(
    var_a: Numbers, var_b: Numbers, r: Numbers, mu: Numbers, b: Numbers
) -> Numbers:
    """Response variance when a share r of trials go to the midpoint, the rest to the posterior.

    >>> mixture_variance(2, 2, r=0.5, mu=2, b=0)  # 1 + 0.5² · 2²
    2.0
    """
    within = (1 - r) * fused_variance(var_a, var_b) + r * midpoint_variance(var_a, var_b)
    return within + r * (1 - r) * (mu - b) ** 2


def alternation_variance(var_a: Numbers, var_b: Numbers, share_a: Numbers, gap: Numbers) -> Numbers:
    """Response variance when each trial follows one cue alone, and the cues lie `gap` apart.

    >>> alternation_variance(1, 3, share_a=0.5, gap=2)  # 2 + 0.5² · 2²
    3.0
    """
    return share_a * var_a + (1 - share_a) * var_b + share_a * (1 - share_a) * gap**2


def noise_aware_reliability(var_a: Numbers, var_b: Numbers, var_loss: Numbers) -> Numbers:
    """r for a navigator who knows that the cues' noise blurs the midpoint (footnote 8).

    The paper gives no equation. This is Eq. 26 with the whole variance of Eq. D5's weight in place
    of c², which is the r that minimises R+'s variance.

    >>> noise_aware_reliability(2, 2, var_loss=2)  # 1/(1 + 2 + 1)
    0.25
    """
    blurred = var_loss + midpoint_variance(var_a, var_b)
    return relative_reliability(fused_variance(var_a, var_b), blurred)


def correlated_weight(log_odds: Numbers, correlation: Numbers) -> Array:
    """The optimal weight on cue A, from λ = log(σB²/σA²) and the correlation of the cues' errors.

    It is (σB² − ρσAσB)/(σA² + σB² − 2ρσAσB), which is logistic(λ) at ρ = 0.

    >>> round(float(correlated_weight(np.log(3), 0)), 3)
    0.75
    """
    half = np.clip(log_odds / 2, -50, 50)
    return 0.5 + np.sinh(half) / (2 * (np.cosh(half) - correlation))
