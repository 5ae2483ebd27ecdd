"""Partial pooling: what a cohort says about each member. People are on the last axis."""

from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array


class Pooled(NamedTuple):
    mean: Array  # of each person's true value, given everyone's data
    variance: Array  # the same, as if the cohort's mean and spread were known
    full_variance: Array  # with the doubt about those added
    shrinkage: Array  # the share of each deviation from the cohort that is put down to noise
    spread: Array  # the variance of true values between people


def weighted_mean(values: Array, weights: Array) -> Array:
    return np.sum(values * weights, -1, keepdims=True) / np.sum(weights, -1, keepdims=True)


def excess_variance(misfit: Array, precision: Array, df: int) -> Array:
    """The variance between people that explains a χ² above its df (DerSimonian-Laird)."""
    n = precision.shape[-1]
    total = precision.sum(-1, keepdims=True) - weighted_mean(precision, precision)
    return np.maximum(misfit - df, 0) / (total * df / (n - 1))


def pool(values: Array, noise: Array) -> Pooled:
    """Morris's empirical Bayes for values measured with variance `noise`.

    Three people or fewer say nothing about each other.
    """
    n, precision = values.shape[-1], 1 / noise
    if n <= 3:
        return Pooled(values, noise, noise, 0 * noise, 0 * noise[..., :1])
    misfit = np.sum(precision * (values - weighted_mean(values, precision)) ** 2, -1, keepdims=True)
    spread = excess_variance(misfit, precision, n - 1)
    weights = 1 / (noise + spread)
    deviation = values - weighted_mean(values, weights)
    shrinkage = (n - 3) / (n - 1) * noise * weights
    variance = noise * (1 - shrinkage)
    doubt = shrinkage**2 * (1 / weights.sum(-1, keepdims=True) + 2 * deviation**2 / (n - 3))
    return Pooled(values - shrinkage * deviation, variance, variance + doubt, shrinkage, spread)
