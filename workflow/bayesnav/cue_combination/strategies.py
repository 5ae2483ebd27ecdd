"""What a navigator may do with cues that disagree, and the density of responses that follows.

Cue B points to 0, and cue A to the size of the conflict. Directions are in degrees.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.circular import concentration, fuse_directions, wrap
from bayesnav.core.fusion import fuse_pair

Z = np.linspace(-4.5, 4.5, 61)
MASS = np.exp(-(Z**2) / 2) / np.exp(-(Z**2) / 2).sum()

# Responses to each conflict as a sum of Gaussians: their means (conflict × term), SDs and shares.
Mixture = tuple[Array, Numbers, Numbers]


class Navigator(NamedTuple):
    strategy: str
    sd_a: float
    sd_b: float
    circular: bool
    favours_a: bool = False  # the cue that is used alone, holds the prior, or is fallen back on
    share_a: float = 0.5  # of trials in alternation, or cue A's fixed weight
    switch: float = 0  # the disparity at which one cause and two are equally probable
    excess: float = 1  # the SD with a fixed weight, over the fused one
    correlation: float = 0

    @property
    def sd_disparity(self) -> float:
        return np.sqrt(self.sd_a**2 + self.sd_b**2 - 2 * self.correlation * self.sd_a * self.sd_b)

    @property
    def sd_fused(self) -> Array:
        return np.sqrt(fuse_pair(self.sd_a**2, self.sd_b**2, self.correlation)[1])

    @property
    def weight(self) -> Array:
        """Cue A's, in fusion."""
        return fuse_pair(self.sd_a**2, self.sd_b**2, self.correlation)[0]

    def fused(self, disparity: Array) -> Array:
        """From the measurement of cue B to the fused one, when cue A's is `disparity` away."""
        if self.circular and not self.correlation:
            kappa_a, kappa_b = concentration([self.sd_a, self.sd_b])
            return fuse_directions(disparity, kappa_a, 0, kappa_b)[0]
        return self.weight * disparity

    def mixture(self, sizes: Array) -> Mixture:
        return MODELS[self.strategy].equation(self, np.asarray(sizes)[:, None])

    def density(self, errors: Array, means: Numbers, sds: Numbers, shares: Numbers = 1) -> Array:
        offsets = errors[:, None] - means
        offsets = wrap(offsets) if self.circular else offsets
        turns = (-360, 0, 360) if self.circular and np.asarray(sds).max() > 45 else (0,)
        # Exponents are capped, as NumPy is slow where they underflow.
        squares = (np.minimum(((offsets + turn) / sds) ** 2, 200) for turn in turns)
        heights = reduce(np.add, (np.exp(-0.5 * square) for square in squares))
        return heights @ np.atleast_1d(shares / sds) / np.sqrt(2 * np.pi)

    def respond(self, sizes: Array, rng: np.random.Generator) -> Array:
        """A response to each conflict, on trials with two independent cues."""
        if process := MODELS[self.strategy].process:
            a, b = rng.normal(sizes, self.sd_a), rng.normal(0 * sizes, self.sd_b)
            return process(self, Trials(sizes, a, b, rng))
        means, sds, shares = np.broadcast_arrays(*self.mixture(sizes))
        term = np.arange(len(sizes)), (shares.cumsum(1) > rng.random((len(sizes), 1))).argmax(1)
        return rng.normal(means[term], sds[term])


class Trials(NamedTuple):
    sizes: Array  # of the conflict
    a: Array  # the measurement of cue A
    b: Array
    rng: np.random.Generator


class Model(NamedTuple):
    label: str
    equation: Callable[[Navigator, Array], Mixture]  # from a column of the conflicts' sizes
    # What happens on a trial, to simulate and to check the equation. Without it, that is sampled.
    process: Callable[[Navigator, Trials], Array] | None = None
    # Which of a Navigator's own parameters it fits, beside the cues' SDs.
    favours_a_cue: bool = False
    share: tuple[float, float] | None = None  # the bounds of `share_a`
    has_switch: bool = False
    has_excess: bool = False


def pulled(label: str, pull: Callable[[Navigator, Array], Array], **fitted: Any) -> Model:
    """A strategy that responds at cue B's measurement, plus a function of the disparity seen."""

    def wrapped(who: Navigator, disparity: Array) -> Array:
        return pull(who, wrap(disparity) if who.circular else disparity)

    def equation(who: Navigator, sizes: Array) -> Mixture:
        # Given the measured disparity, cue B's measurement is normal, with the fused SD.
        error = who.sd_disparity * Z
        return wrapped(who, sizes + error) - who.weight * error, who.sd_fused, MASS

    return Model(
        label, equation, lambda who, seen: seen.b + wrapped(who, seen.a - seen.b), **fitted
    )


def causal_inference(who: Navigator, disparity: Array) -> Array:
    """Körding et al. (2007) with a flat prior on position, and with model averaging."""
    common = expit((who.switch * abs(who.switch) - disparity**2) / (2 * who.sd_disparity**2))
    return common * who.fused(disparity) + (1 - common) * who.favours_a * disparity


def one_cue(who: Navigator, sizes: Array) -> Mixture:
    return who.favours_a * sizes, who.sd_a if who.favours_a else who.sd_b, 1


def alternation(who: Navigator, sizes: Array) -> Mixture:
    return sizes * [1, 0], np.array([who.sd_a, who.sd_b]), np.array([who.share_a, 1 - who.share_a])


def prior(who: Navigator, sizes: Array) -> Mixture:
    """It is centred on the favoured cue, and as reliable as the ignored one."""
    return who.favours_a * sizes, who.sd_fused, 1


def fixed_weight(who: Navigator, sizes: Array) -> Mixture:
    """So that response noise or a preference is not forced on the other strategies."""
    return who.share_a * sizes, who.excess * who.sd_fused, 1


def _use_one(who: Navigator, seen: Trials) -> Array:
    return seen.a if who.favours_a else seen.b


def _alternate(who: Navigator, seen: Trials) -> Array:
    return np.where(seen.rng.random(len(seen.sizes)) < who.share_a, seen.a, seen.b)


def _use_prior(who: Navigator, seen: Trials) -> Array:
    ignored_sd = who.sd_b if who.favours_a else who.sd_a
    weight = (who.sd_fused / ignored_sd) ** 2
    believed = seen.rng.normal(who.favours_a * seen.sizes, ignored_sd)
    return weight * believed + (1 - weight) * _use_one(who, seen)


def _weigh(who: Navigator, seen: Trials) -> Array:
    return seen.b + who.share_a * (seen.a - seen.b)


MODELS = {
    "fusion": pulled("Fusion", Navigator.fused),
    "one_cue": Model("One cue", one_cue, _use_one, favours_a_cue=True),
    "alternation": Model("Alternation", alternation, _alternate, share=(0, 1)),
    "prior": Model("Prior on a cue", prior, _use_prior, favours_a_cue=True),
    "causal_inference": pulled(
        "Causal inference", causal_inference, favours_a_cue=True, has_switch=True
    ),
    "fixed_weight": Model(
        "Other fixed weight", fixed_weight, _weigh, share=(-0.5, 1.5), has_excess=True
    ),
}
