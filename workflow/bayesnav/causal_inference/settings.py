"""The settings of a dataset of kind `causal_inference`."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, model_validator

from bayesnav.core.models import ModelOf, model_names
from bayesnav.core.settings import Codes, CueNames, OneOrMore, Settings, Share, as_list
from bayesnav.ingest.settings import Dataset, Participants, refuse_large_simulation

MODELS = "bayesnav.causal_inference.models"
ModelName = Annotated[str, ModelOf(MODELS)]
MOST_LEVELS = 8


class Reports(Codes):
    """The values that say which cue a trial asked for."""

    cue_a: OneOrMore = Field(default=["cue_a"])  # report cue A
    cue_b: OneOrMore = Field(default=["cue_b"])  # report cue B


class Simulation(Settings):
    participants: Participants = 8  # in the cohort
    repeats: Annotated[int, Field(ge=1)] = 10  # of each pair of positions, level and report
    # Of either cue.
    positions: Annotated[list[float], Field(min_length=2)] = Field(default=[-20, -10, 0, 10, 20])
    model: ModelName = "averaging"  # that they follow
    p_common: Share = 0.5  # the prior probability of one cause
    # One for each level.
    sd_cue_a: Annotated[
        list[PositiveFloat], BeforeValidator(as_list), Field(min_length=1, max_length=MOST_LEVELS)
    ] = Field(default=[2])
    sd_cue_b: PositiveFloat = 8  # of its measurement
    sd_prior: PositiveFloat = 15  # over positions
    mean_prior: float = 0  # over positions
    sd_motor: NonNegativeFloat = 1  # of responses
    lapse: Share = 0.01  # the share of guesses
    sd_spread: Annotated[float, Field(ge=0, le=2)] = 0.2  # of each log SD between people

    @model_validator(mode="after")
    def is_within_limit(self) -> Self:
        pairs = (len(self.positions) + 1) ** 2 * 2 * len(self.sd_cue_a)
        refuse_large_simulation(self.participants * self.repeats * pairs)
        return self


class CausalInference(Dataset):
    LABELS = ("group", "participant", "report", "level")
    NUMBERS = ("cue_a", "cue_b", "response")
    CHECKS = (*Dataset.CHECKS, "reports")

    kind: Literal["causal_inference"]  # selects this analysis
    # Simulated participants, in place of files: `true`, or these settings.
    simulate: Simulation | None = None
    reports: Reports = Reports()  # the values in the `report` column
    cues: CueNames = CueNames()  # the cues' names
    # Those to fit.
    models: Annotated[list[ModelName], BeforeValidator(as_list), Field(min_length=1)] = Field(
        default_factory=lambda: list(model_names(MODELS))
    )
    sd_motor: NonNegativeFloat | None = None  # fitted, unless it is given
    # The share of guesses; fitted, unless it is given.
    lapse: Annotated[float, Field(ge=0, lt=1)] | None = None
    mean_prior: float | None = None  # fitted, unless it is given
    # With both cues; a participant with fewer is named and left out.
    min_trials: Annotated[int, Field(ge=20)] = 40
