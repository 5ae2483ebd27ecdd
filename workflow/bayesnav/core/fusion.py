"""Optimal fusion of two independent Gaussian estimates: McNamara & Chen (2022), Table 1."""

from bayesnav.core.arrays import Array


def optimal_weight(var_a: Array, var_b: Array) -> Array:
    """The weight on cue A that minimises the variance of the fused estimate.

    >>> optimal_weight(1.0, 3.0)
    0.75
    """
    return var_b / (var_a + var_b)


def fused_mean(mean_a: Array, mean_b: Array, weight: Array) -> Array:
    """The estimate that gives `weight` to cue A and the rest to cue B."""
    return weight * mean_a + (1 - weight) * mean_b


def fused_variance(var_a: Array, var_b: Array) -> Array:
    """The variance of the optimally fused estimate, σP²."""
    return var_a * var_b / (var_a + var_b)
