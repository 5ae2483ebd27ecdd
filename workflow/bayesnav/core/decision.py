"""Bayes actions and expected losses: McNamara & Chen (2022), Eq. 17 and Table 2.

A loss is any function of the true value θ and the action. Those of Table 2 have closed forms.

>>> round(bayes_action(Gaussian(0, 1), Multilinear(over=1, under=2)), 3)  # the 2/3 fractile
0.431
>>> round(bayes_action(Gaussian(3, 1), lambda theta, action: (theta - action) ** 4), 3)
3.0
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.errors import InputError
from bayesnav.core.fusion import fuse
from bayesnav.core.search import zoom

Loss = Callable[[Array, Array], Array]
ZOOMS = 5


class Gridded:
    """Any posterior, as masses at increasing points. They need not sum to 1.

    >>> Gridded([0, 1, 2], [1, 2, 1]).mass.tolist()
    [0.25, 0.5, 0.25]
    """

    def __init__(self, points: ArrayLike, mass: ArrayLike) -> None:
        self.points, mass = np.asarray(points, float), np.asarray(mass, float)
        if self.points.ndim != 1 or len(mass) < 2 or not (np.diff(self.points) > 0).all():
            raise InputError("a posterior needs two or more points, in increasing order.")
        if mass.shape != self.points.shape or not (mass.min() >= 0 and 0 < mass.sum() < np.inf):
            raise InputError("a posterior needs a finite mass of 0 or more at each point.")
        self.mass = mass / mass.sum()

    def density(self, theta: Numbers) -> Array:
        return np.interp(theta, self.points, self.mass / np.gradient(self.points), 0, 0)


class Gaussian(NamedTuple):
    """A normal posterior, or the shape of a loss weight.

    >>> Gaussian(0, 1).times(Gaussian(4, 1))
    Gaussian(mean=2.0, variance=0.5)
    """

    mean: float
    variance: float

    def density(self, theta: Numbers) -> Array:
        exponent = -((theta - self.mean) ** 2) / (2 * self.variance)
        return np.exp(exponent) / np.sqrt(2 * np.pi * self.variance)

    def times(self, other: Gaussian) -> Gaussian:
        mean, variance, _ = fuse([self.mean, other.mean], [self.variance, other.variance])
        return Gaussian(float(mean), float(variance))


def _gridded(posterior: Gaussian | Gridded) -> Gridded:
    if isinstance(posterior, Gridded):
        return posterior
    points = posterior.mean + np.sqrt(posterior.variance) * np.linspace(-10, 10, 4001)
    return Gridded(points, posterior.density(points))


class Dirac:
    """−δ(θ − a), whose expectation is minus the density at a (Eq. 14).

    >>> bayes_action(Gridded([0, 1, 2], [4, 3, 3]), DIRAC)  # the mode
    0.0
    """


@dataclass(frozen=True)
class Multilinear:
    """The cost of each unit by which the action is over θ (k₁), or under it (k₂).

    >>> Multilinear(over=1, under=2)(theta=0, action=np.array([3, -3])).tolist()
    [3, 6]
    >>> bayes_action(Gridded([0, 1, 2], [4, 3, 3]), ABSOLUTE)  # the median
    1.0
    """

    over: float = 1
    under: float = 1

    def __call__(self, theta: Array, action: Array) -> Array:
        return np.where(theta > action, self.under * (theta - action), self.over * (action - theta))


@dataclass(frozen=True)
class Squared:
    """w(θ)·(θ − a)² (Eq. 20). A Gaussian weight is exp(−(θ − b)²/2c²), with its peak at 1.

    >>> round(bayes_action(Gridded([0, 1, 2], [4, 3, 3]), SQUARED), 3)  # the mean
    0.9
    >>> bayes_action(Gaussian(0, 1), Squared(weight=Gaussian(4, 1)))  # halfway to the weight
    2.0
    """

    weight: Gaussian | Callable[[Array], Array] = np.ones_like

    def weights(self, theta: Array) -> Array:
        if isinstance(self.weight, Gaussian):
            return self.weight.density(theta) / self.weight.density(self.weight.mean)
        return self.weight(theta)

    def __call__(self, theta: Array, action: Array) -> Array:
        return self.weights(theta) * (theta - action) ** 2


DIRAC, ABSOLUTE, SQUARED = Dirac(), Multilinear(), Squared()


def expected_loss(posterior: Gaussian | Gridded, loss: Loss | Dirac, action: Numbers) -> Array:
    """Eq. 17, for each action.

    >>> float(expected_loss(Gaussian(0, 1), SQUARED, action=2))  # the variance, plus 2²
    5.0
    """
    match posterior, loss:
        case _, Dirac():
            return -posterior.density(action)
        case Gaussian(mean, variance), Multilinear(over, under):
            beyond = (action - mean) * ndtr((action - mean) / np.sqrt(variance))
            beyond += variance * posterior.density(action)
            return (over + under) * beyond - under * (action - mean)
        case Gaussian(mean, variance) as gaussian, Squared(Gaussian(b, c2) as weight):
            total = np.sqrt(2 * np.pi * c2) * Gaussian(mean, variance + c2).density(b)
            return total * expected_loss(gaussian.times(weight), SQUARED, action)
        case Gaussian(mean, variance), Squared(np.ones_like):
            return np.add(variance, (action - mean) ** 2)
    assert callable(loss)
    grid = _gridded(posterior)
    return loss(grid.points, np.asarray(action)[..., None]) @ grid.mass


def bayes_action(posterior: Gaussian | Gridded, loss: Loss | Dirac) -> float:
    """The action with the least expected loss, among the values that θ may take.

    >>> bayes_action(Gridded([0, 1, 2, 3], [1, 1, 1, 1]), Multilinear(over=1, under=2))
    2.0
    """
    match posterior, loss:
        case Gaussian(mean, _), Dirac() | Squared(np.ones_like):
            return float(mean)
        case Gaussian(mean, variance), Multilinear(over, under):
            return float(mean + np.sqrt(variance) * ndtri(under / (over + under)))
        case Gaussian() as gaussian, Squared(Gaussian() as weight):
            return float(gaussian.times(weight).mean)  # Eq. 23
    grid = _gridded(posterior)
    match loss:
        case Dirac():
            return float(grid.points[grid.density(grid.points).argmax()])
        case Multilinear(over, under):
            return float(grid.points[np.argmax(grid.mass.cumsum() >= under / (over + under))])
        case Squared() as squared:
            return float(np.average(grid.points, weights=grid.mass * squared.weights(grid.points)))
    # A loss of one's own may have several dips, or steps, so no slope is followed.
    actions = np.union1d(grid.points[:: -(-len(grid.points) // 1000)], grid.points[-1])

    def losses(actions: Array) -> Array:
        if not np.isfinite(found := expected_loss(grid, loss, actions)).all():
            raise InputError("this loss has no finite value for some θ and action.")
        return found

    return float(zoom(losses, actions, ZOOMS).values)
