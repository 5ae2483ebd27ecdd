"""The settings of a dataset of kind `causal_inference`."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, model_validator

from bayesnav.core.models import ModelOf, model_names
from bayesnav.core.settings import (
    Codes,
    CueNames,
    OneOrMore,
    Settings,
    Share,
    Text,
    as_list,
    refusal,
)
from bayesnav.ingest.settings import Dataset, Participants, refuse_large_simulation

MODELS = "bayesnav.causal_inference.models"
ModelName = Annotated[str, ModelOf(MODELS)]
MOST_LEVELS = 8
CUES, SIDES, SAME = ["cue_a", "cue_b"], ["side_a", "side_b"], "same"
Report = Literal["cue_a", "cue_b", "side_a", "side_b", "same"]


class Reports(Codes):
    """The values that say what a trial asked for."""

    cue_a: OneOrMore = Field(default=["cue_a"])
    """Report cue A."""
    cue_b: OneOrMore = Field(default=["cue_b"])
    """Report cue B."""
    side_a: OneOrMore = Field(default=["side_a"])
    """Say whether cue A was left or right of 0."""
    side_b: OneOrMore = Field(default=["side_b"])
    """The same of cue B."""
    same: OneOrMore = Field(default=["same"])
    """Say whether the two had one source."""


class Choices(Settings):
    """The numbers that stand for each choice."""

    left: float = 0
    """In `response`."""
    right: float = 1
    """Likewise."""
    different: float = 0
    """In the column `response_same` if there is one, and otherwise in `response`."""
    same: float = 1
    """Likewise."""

    @model_validator(mode="after")
    def are_distinct(self) -> Self:
        if self.left == self.right or self.same == self.different:
            raise refusal("give each of two opposite choices a number of its own.")
        return self


class Simulation(Settings):
    participants: Participants = 8
    """In the cohort."""
    repeats: Annotated[int, Field(ge=1)] = 10
    """Of each pair of positions, level and report."""
    positions: Annotated[list[float], Field(min_length=2)] = Field(default=[-20, -10, 0, 10, 20])
    """Of either cue."""
    model: ModelName = "averaging"
    """That they follow."""
    p_common: Share = 0.5
    """The prior probability of one cause."""
    sd_cue_a: Annotated[
        list[PositiveFloat], BeforeValidator(as_list), Field(min_length=1, max_length=MOST_LEVELS)
    ] = Field(default=[2])
    """One for each level."""
    sd_cue_b: PositiveFloat = 8
    """Of its measurement."""
    sd_prior: PositiveFloat = 15
    """Over positions."""
    mean_prior: float = 0
    """Over positions."""
    sd_motor: NonNegativeFloat = 1
    """Of responses."""
    lapse: Share = 0.01
    """The share of guesses."""
    criterion: PositiveFloat = 12
    """The largest gap between measurements that the fixed criterion takes for one source."""
    growth: NonNegativeFloat = 0
    """Each cue's variance is its SD² times 1 + growth·(position − the middle)²."""
    bias_cue_a: float = 0
    """Added to its measurements."""
    gain_cue_a: PositiveFloat = 1
    """Of its measurements, about the middle."""
    reports: Annotated[list[Report], BeforeValidator(as_list), Field(min_length=1)] = Field(
        default=["cue_a", "cue_b"]
    )
    """What is asked."""
    sd_spread: Annotated[float, Field(ge=0, le=2)] = 0.2
    """Of each log SD between people."""

    @model_validator(mode="after")
    def is_within_limit(self) -> Self:
        pairs = (len(self.positions) + 1) ** 2 * len(self.reports) * len(self.sd_cue_a)
        refuse_large_simulation(self.participants * self.repeats * pairs)
        return self


class CausalInference(Dataset):
    LABELS = ("group", "participant", "report", "level")
    NUMBERS = ("cue_a", "cue_b", "response", "response_same")
    OTHER_UNITS = ("response_same",)
    CHECKS = (*Dataset.CHECKS, "reports")

    kind: Literal["causal_inference"]
    """Selects this analysis."""
    simulate: Simulation | None = None
    """Simulated participants, in place of files: `true`, or these settings."""
    reports: Reports = Reports()
    """The values in the `report` column."""
    choices: Choices = Choices()
    """The codes of left and right, and of same and different."""
    cues: CueNames = CueNames()
    """The cues' names."""
    models: Annotated[list[ModelName], BeforeValidator(as_list), Field(min_length=1)] = Field(
        default_factory=lambda: list(model_names(MODELS))
    )
    """Those to fit."""
    sd_motor: NonNegativeFloat | None = None
    """Fitted, unless it is given."""
    lapse: Annotated[float, Field(ge=0, lt=1)] | None = None
    """The share of guesses; fitted, unless it is given."""
    mean_prior: float | None = None
    """Fitted, unless it is given."""
    eccentric_noise: bool | None = None
    """Whether noise grows away from the middle. Unless it is given, the data choose."""
    cue_biases: bool | None = None
    """Whether each cue has a bias and a gain. Likewise."""
    published: dict[Text, tuple[float, PositiveFloat]] = Field(default_factory=dict)
    """A parameter's published mean and its standard error, to set beside ours."""
    min_trials: Annotated[int, Field(ge=20)] = 40
    """With both cues; a participant with fewer is named and left out."""

    def on_a_scale(self, trials: Any) -> Any:
        return trials[trials.report.isin(CUES)]
