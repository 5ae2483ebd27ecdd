"""One participant's trials, and the parameters that give them a likelihood."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.causal_inference.models import MODELS, densities, estimates
from bayesnav.causal_inference.settings import Model
from bayesnav.core.arrays import Array

FLOOR = 1e-12  # of the uniform density: without lapses, one wild response must not be impossible


class Parameters(NamedTuple):
    p_common: Array
    lapse: Array
    sd_motor: Array
    mean_prior: Array
    sd_prior: Array
    sd_cue_b: Array
    sd_cue_a: Array  # one for each level


class Trials(NamedTuple):
    values: Array  # trial × (the reported cue's position, the other's, the response)
    senses: Array  # trial × (reported, other): 0 for cue B, and from 1 cue A's levels
    limits: tuple[float, float]  # of a lapse's response

    @classmethod
    def of(cls, rows: pd.DataFrame, levels: list[str]) -> Self:
        on_b = (rows.report == "cue_b").to_numpy()[:, None]
        level = pd.Index(levels).get_indexer(rows.level).clip(min=0) + 1
        positions, senses = rows[["cue_a", "cue_b"]].to_numpy(), np.column_stack([level, 0 * level])
        positions, senses = (np.where(on_b, pair[:, ::-1], pair) for pair in (positions, senses))
        values = np.column_stack([positions, rows.response])
        return cls(np.ascontiguousarray(values), senses, (np.nanmin(values), np.nanmax(values)))

    def _observer(self, given: Parameters) -> tuple[Array, Array, float, float]:
        variances = np.array([given.sd_cue_b, *given.sd_cue_a], float)[self.senses] ** 2
        return (
            self.values - given.mean_prior,
            variances,
            float(given.sd_prior**2),
            float(given.p_common),
        )

    def log_densities(self, model: Model, given: Parameters) -> Array:
        attentive = densities(MODELS.index(model), *self._observer(given), float(given.sd_motor**2))
        return np.log((1 - given.lapse) * attentive + (given.lapse + FLOOR) / np.ptp(self.limits))

    def simulate(self, model: Model, given: Parameters, rng: np.random.Generator) -> Array:
        believed = given.mean_prior + estimates(MODELS.index(model), *self._observer(given), rng)
        responses = rng.normal(believed, given.sd_motor)
        low, high = min(self.limits[0], responses.min()), max(self.limits[1], responses.max())
        lapses = rng.random(len(responses)) < given.lapse
        return np.where(lapses, rng.uniform(low, high, len(responses)), responses)
