"""What a navigator may do with cues that disagree, and the density of responses that follows.

Cue B points to 0, and cue A to the size of the conflict. Directions are in degrees.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from bayesnav.core.arrays import Array
from bayesnav.core.circular import concentration, fuse_directions, wrap
from bayesnav.core.fusion import fused_variance, optimal_weight

Z = np.linspace(-4.5, 4.5, 61)
MASS = np.exp(-(Z**2) / 2) / np.exp(-(Z**2) / 2).sum()


class Navigator(NamedTuple):
    strategy: str
    sd_a: float
    sd_b: float
    circular: bool
    favours_a: bool = False  # the cue that is used alone, holds the prior, or is fallen back on
    share_a: float = 0.5  # of trials, in alternation
    switch: float = 0  # the disparity at which one cause and two are equally probable

    @property
    def sd_fused(self) -> float:
        return np.sqrt(fused_variance(self.sd_a**2, self.sd_b**2))

    @property
    def sd_disparity(self) -> float:
        return np.hypot(self.sd_a, self.sd_b)

    def pull(self, disparity: Array) -> Array:
        """From the measurement of cue B to the response, when that of cue A is `disparity` away."""
        if self.circular:
            disparity = wrap(disparity)
            fused = fuse_directions(
                disparity, concentration(self.sd_a), 0, concentration(self.sd_b)
            )[0]
        else:
            fused = optimal_weight(self.sd_a**2, self.sd_b**2) * disparity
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
            case "prior":  # centred on the favoured cue, and as reliable as the ignored one
                return self.favours_a * sizes, self.sd_fused, 1
            case "alternation":
                return (
                    sizes * [1, 0],
                    np.array([self.sd_a, self.sd_b]),
                    np.array([self.share_a, 1 - self.share_a]),
                )
        # Given the measured disparity, cue B's measurement is normal, with the fused SD.
        slip, weight = self.sd_disparity * Z, optimal_weight(self.sd_a**2, self.sd_b**2)
        return self.pull(sizes + slip) - weight * slip, self.sd_fused, MASS

    def density(self, errors: Array, means: Array, sds: Array, shares: Array = 1) -> Array:
        offsets = errors[:, None] - means
        offsets = wrap(offsets) if self.circular else offsets
        turns = [
            offsets + k for k in ((-360, 0, 360) if self.circular and np.max(sds) > 45 else (0,))
        ]
        heights = sum(np.exp(-((turn / sds) ** 2) / 2) for turn in turns)
        return np.sum(shares * heights / sds, -1) / np.sqrt(2 * np.pi)

    def respond(self, sizes: Array, rng: np.random.Generator) -> Array:
        """The process itself, on trials with both cues."""
        a, b = rng.normal(sizes, self.sd_a), rng.normal(0 * sizes, self.sd_b)
        favoured, ignored_sd = (a, self.sd_b) if self.favours_a else (b, self.sd_a)
        match self.strategy:
            case "one_cue":
                return favoured
            case "prior":
                prior, weight = (
                    rng.normal(self.favours_a * sizes, ignored_sd),
                    (self.sd_fused / ignored_sd) ** 2,
                )
                return weight * prior + (1 - weight) * favoured
            case "alternation":
                return np.where(rng.random(len(sizes)) < self.share_a, a, b)
        return b + self.pull(a - b)
