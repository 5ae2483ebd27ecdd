"""Optimal fusion of Gaussian estimates: McNamara & Chen (2022), Table 1 and Appendix A."""

import numpy as np
from numpy.typing import ArrayLike

from bayesnav.core.arrays import Array, Numbers


def optimal_weight(var_a: Numbers, var_b: Numbers) -> Numbers:
    """The weight on cue A that minimises the variance of the fused estimate.

    >>> optimal_weight(1.0, 3.0)
    0.75
    """
    return var_b / (var_a + var_b)


def fused_mean(mean_a: Numbers, mean_b: Numbers, weight: Numbers) -> Numbers:
    """The estimate that gives `weight` to cue A and the rest to cue B.

    >>> fused_mean(0, 4, weight=0.75)
    1.0
    """
    return weight * mean_a + (1 - weight) * mean_b


def fused_variance(var_a: Numbers, var_b: Numbers) -> Numbers:
    """The variance of the optimally fused estimate, σP².

    >>> fused_variance(1, 3)
    0.75
    """
    return var_a * var_b / (var_a + var_b)


def _by_reliability(means: ArrayLike, reliabilities: Array) -> tuple[Array, Array, Array]:
    variance = 1 / reliabilities.sum(-1)
    weights = variance[..., None] * reliabilities
    return np.sum(weights * means, -1), variance, weights


def fuse(means: ArrayLike, variances: ArrayLike) -> tuple[Array, Array, Array]:
    """The mean, variance and weights of any number of independent cues (Eqs. 8 to 10).

    Cues are on the last axis. A Gaussian prior is one more of them.

    >>> [x.tolist() for x in fuse([0, 4, 8], [1, 2, 2])]
    [3.0, 0.5, [0.5, 0.25, 0.25]]
    """
    return _by_reliability(means, 1 / np.asarray(variances))


def fuse_correlated(means: ArrayLike, covariance: ArrayLike) -> tuple[Array, Array, Array]:
    """The same for cues whose errors covary: w ∝ Σ⁻¹·1. A weight may then be negative.

    >>> [x.round(3).tolist() for x in fuse_correlated([0, 2], [[1, 0.5], [0.5, 2]])]
    [0.5, 0.875, [0.75, 0.25]]
    """
    return _by_reliability(means, np.linalg.inv(np.asarray(covariance)).sum(-1))


def fuse_pair(var_a: Numbers, var_b: Numbers, correlation: Numbers = 0) -> tuple[Array, Array]:
    """`fuse_correlated` for two cues, in closed form: cue A's weight, and the fused variance.

    >>> [float(x) for x in fuse_pair(1, 4, correlation=0.5)]  # cue B adds nothing
    [1.0, 1.0]
    """
    covariance = correlation * np.sqrt(var_a * var_b)
    disparity = var_a + var_b - 2 * covariance
    return (var_b - covariance) / disparity, (var_a * var_b - covariance**2) / disparity


def weight_matrix(covariance_a: ArrayLike, covariance_b: ArrayLike) -> Array:
    """`optimal_weight` in any number of dimensions: (ΣA⁻¹ + ΣB⁻¹)⁻¹·ΣA⁻¹.

    >>> weight_matrix(np.eye(2), np.diag([3, 1])).tolist()
    [[0.75, 0.0], [0.0, 0.5]]
    """
    return np.asarray(covariance_b) @ np.linalg.inv(np.add(covariance_a, covariance_b))


def fuse_vectors(
    mean_a: ArrayLike, covariance_a: ArrayLike, mean_b: ArrayLike, covariance_b: ArrayLike
) -> tuple[Array, Array]:
    """The mean and covariance of a product of two Gaussians (Eq. A72).

    With a posterior as one and a loss weight as the other, the mean is the Bayes action.

    >>> mean, covariance = fuse_vectors([0, 0], np.eye(2), [4, 4], np.diag([3, 1]))
    >>> mean.tolist(), covariance.diagonal().tolist()
    ([1.0, 2.0], [0.75, 0.5])
    """
    weight = weight_matrix(covariance_a, covariance_b)
    pull = np.einsum("...ij,...j->...i", weight, np.subtract(mean_a, mean_b))
    return mean_b + pull, weight @ np.asarray(covariance_a)
