"""What a navigator may do with cues that disagree, and the density of responses that follows.

Cue B points to 0, and cue A to the size of the conflict. Directions are in degrees.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from bayesnav.core.arrays import Array
from bayesnav.core.circular import concentration, fuse_directions, wrap
from bayesnav.core.fusion import fuse_pair

Z = np.linspace(-4.5, 4.5, 61)
MASS = np.exp(-(Z**2) / 2) / np.exp(-(Z**2) / 2).sum()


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
    def sd_fused(self) -> float:
        return np.sqrt(fuse_pair(self.sd_a**2, self.sd_b**2, self.correlation)[1])

    @property
    def weight(self) -> float:
        """Cue A's, in fusion."""
        return fuse_pair(self.sd_a**2, self.sd_b**2, self.correlation)[0]

    def pull(self, disparity: Array) -> Array:
        """From the measurement of cue B to the response, when that of cue A is `disparity` away."""
        disparity = wrap(disparity) if self.circular else disparity
        fused = self.weight * disparity
        if self.circular and not self.correlation:
            kappa_a, kappa_b = concentration([self.sd_a, self.sd_b])
            fused = fuse_directions(disparity, kappa_a, 0, kappa_b)[0]
        if self.strategy == "fusion":
            return fused
        # Körding et al. (2007) with a flat prior on position, and with model averaging.
        common = expit((self.switch * abs(self.switch) - disparity**2) / (2 * self.sd_disparity**2))
        return common * fused + (1 - common) * self.favours_a * disparity

    def mixture(self, sizes: Array) -> tuple[Array, Array, Array]:
        """Responses to each conflict as a sum of Gaussians: their means, SDs and shares."""
        sizes = np.asarray(sizes)[:, None]
        match self.strategy:
            case "one_cue":
                return self.favours_a * sizes, self.sd_a if self.favours_a else self.sd_b, 1
            case "fixed_weight":  # so that response noise or a preference is not forced on the rest
                return self.share_a * sizes, self.excess * self.sd_fused, 1
            case "prior":  # centred on the favoured cue, and as reliable as the ignored one
                return self.favours_a * sizes, self.sd_fused, 1
            case "alternation":
                return (
                    sizes * [1, 0],
                    np.array([self.sd_a, self.sd_b]),
                    np.array([self.share_a, 1 - self.share_a]),
                )
        # Given the measured disparity, cue B's measurement is normal, with the fused SD.
        slip = self.sd_disparity * Z
        return self.pull(sizes + slip) - self.weight * slip, self.sd_fused, MASS

    def density(self, errors: Array, means: Array, sds: Array, shares: Array = 1) -> Array:
        offsets = errors[:, None] - means
        offsets = wrap(offsets) if self.circular else offsets
        turns = (-360, 0, 360) if self.circular and np.asarray(sds).max() > 45 else (0,)
        # Exponents are capped, as NumPy is slow where they underflow.
        squares = (np.minimum(((offsets + turn) / sds) ** 2, 200) for turn in turns)
        heights = reduce(np.add, (np.exp(-0.5 * square) for square in squares))
        return heights @ np.atleast_1d(shares / sds) / np.sqrt(2 * np.pi)

    def respond(self, sizes: Array, rng: np.random.Generator) -> Array:
        """The process itself, on trials with two independent cues."""
        a, b = rng.normal(sizes, self.sd_a), rng.normal(0 * sizes, self.sd_b)
        favoured, ignored_sd = (a, self.sd_b) if self.favours_a else (b, self.sd_a)
        match self.strategy:
            case "one_cue":
                return favoured
            case "fixed_weight":
                return b + self.share_a * (a - b)
            case "prior":
                prior = rng.normal(self.favours_a * sizes, ignored_sd)
                weight = (self.sd_fused / ignored_sd) ** 2
                return weight * prior + (1 - weight) * favoured
            case "alternation":
                return np.where(rng.random(len(sizes)) < self.share_a, a, b)
        return b + self.pull(a - b)
