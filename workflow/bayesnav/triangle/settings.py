"""The settings of a dataset of kind `triangle`."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from bayesnav.core.models import ModelOf
from bayesnav.core.settings import Settings, Share
from bayesnav.ingest.settings import Participants, refuse_large_simulation
from bayesnav.magnitude.settings import Sequential, Spread

STRATEGIES = ("continuous", "configural")
ModelName = Annotated[str, ModelOf("bayesnav.triangle.models")]
MEASURES = {
    name: name.replace("_", " ")
    for name in ("distance_error", "direction_error", "homing_error", "response_time")
}
SCORES = {
    "positional_r2": "positional R²",
    "rmse_direction": "direction RMSE",
    "rmse_distance": "distance RMSE",
    "rmse_position": "position RMSE",
}


class Simulation(Settings):
    """The second manuscript's scalene and right triangles."""

    participants: Participants = 23
    """In the cohort."""
    repeats: Annotated[int, Field(ge=1)] = 1
    """Of the thesis's 32 scalene and 30 right triangles."""
    model: ModelName = "egocentric"
    """That they follow."""
    noise_ratio_distance: NonNegativeFloat = 2.0
    """The median r/q for lengths."""
    noise_ratio_turn: NonNegativeFloat = 2.0
    """And for turns."""
    ratio_spread: Spread = 0.8
    """SD of log r/q between people."""
    shift_spread: Spread = 0.1
    """SD of the shifts between people."""
    distance_sd: Spread = 0.2
    """In log units."""
    turn_sd: NonNegativeFloat = 20.0
    """In degrees."""
    continuous_share: Share = 0.5
    """Of people, who turn their head toward home."""

    @model_validator(mode="after")
    def is_within_limit(self) -> Self:
        refuse_large_simulation(self.participants * self.repeats * 62)
        return self


class Triangle(Sequential):
    NUMBERS = (
        *("trial", "leg_a", "leg_b", "turn", "response_turn", "response_distance"),
        *("response_time", "head_deviation"),
    )
    OTHER_UNITS = ("turn", "response_turn", "response_time", "head_deviation")
    ASIDES = ("response_time", "head_deviation")
    D0 = 1e-9  # it is added to degrees too, which must not feel the unit of the lengths
    CHECKS = (*Sequential.CHECKS, "turns")

    kind: Literal["triangle"]
    """Selects this analysis."""
    simulate: Simulation | None = None
    """Simulated participants, in place of files: `true`, or these settings."""
    max_noise_ratio: PositiveFloat | None = None
    """An upper bound for the fits; the thesis uses 9.07."""
    head_sign: Literal["toward home", "counter-clockwise"] | None = None
    """Of `head_deviation`: toward home by default, and the run asks if the data disagree."""
