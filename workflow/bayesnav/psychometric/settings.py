"""The settings of a dataset of kind `psychometric`."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveFloat, model_validator

from bayesnav.core.settings import Codes, CueNames, OneOrMore, Settings, as_list, refusal
from bayesnav.cue_combination.settings import Margins
from bayesnav.ingest.settings import Dataset, Participants, refuse_large_simulation

MOST_LAPSES = 0.3
Lapse = Annotated[float, Field(ge=0, le=MOST_LAPSES)]
Shape = Literal["normal", "logistic"]


class Responses(Codes):
    """The values that stand for each choice."""

    right: OneOrMore = Field(default=["1", "right", "more", "yes", "true"])
    """The choice that grows likelier with the stimulus."""
    left: OneOrMore = Field(default=["0", "-1", "left", "less", "no", "false"])
    """The other one."""


class Conditions(Codes):
    """The values that say which cues a trial had."""

    cue_a: OneOrMore = Field(default=["cue_a"])
    """Cue A alone."""
    cue_b: OneOrMore = Field(default=["cue_b"])
    """Cue B alone."""
    combined: OneOrMore = Field(default=["combined", "conflict"])
    """Both, in agreement or not."""


class Simulation(Settings):
    participants: Participants = 12
    """In the cohort."""
    trials: Annotated[int, Field(ge=10)] = 200
    """For each curve."""
    sd_cue_a: Annotated[
        list[PositiveFloat], BeforeValidator(as_list), Field(min_length=1, max_length=8)
    ] = Field(default=[2])
    """The median, at each level."""
    sd_cue_b: PositiveFloat = 3
    """The median."""
    sd_spread: Annotated[float, Field(ge=0, le=2)] = 0.25
    """Of each log SD between people."""
    conflicts: Annotated[
        list[float], BeforeValidator(as_list), Field(min_length=1, max_length=9)
    ] = Field(default=[-2, 0, 2])
    """Cue A less cue B."""
    weight_offset: Annotated[float, Field(ge=-1, le=1)] = 0
    """Added to the optimal weight on cue A."""
    better_cue_alone: bool = False
    """True makes each person ignore their worse cue."""
    lapse: Lapse = 0.03
    """The mean share of guesses. Each person's lies between none and twice that."""
    staircase: bool = False
    """True runs two staircases a curve, in place of ten fixed stimuli."""

    @model_validator(mode="after")
    def is_within_limit(self) -> Self:
        curves = 1 + len(self.sd_cue_a) * (1 + len(self.conflicts))
        refuse_large_simulation(self.participants * self.trials * curves)
        return self


class Psychometric(Dataset):
    LABELS = ("group", "participant", "condition", "level")
    NUMBERS = ("stimulus", "conflict", "count", "response")
    OTHER_UNITS = ASIDES = ("count",)
    OPTIONAL = Dataset.OPTIONAL | {"condition": "all"}
    FITTED_TOGETHER = ("condition", "level")
    CHECKS = (*Dataset.CHECKS, "responses")

    kind: Literal["psychometric"]
    """Selects this analysis."""
    simulate: Simulation | None = None
    """Simulated participants, in place of files: `true`, or these settings."""
    responses: Responses = Responses()
    """The values in the `response` column. Beside a `count`, it is the number of “right”."""
    conditions: Conditions = Conditions()
    """The values in the `condition` column. Without cues, leave this out: any names will do."""
    cues: CueNames = CueNames()
    """The cues' names."""
    curve: Shape = "normal"
    """The distribution whose integral is fitted."""
    lapse: Lapse | None = None
    """The share of guesses; fitted for each person, unless it is given."""
    margins: Margins = Margins()
    """How near the optimum counts as optimal."""

    def on_a_scale(self, trials: Any) -> Any:
        return trials[:0]

    @model_validator(mode="after")
    def has_one_inner_factor(self) -> Self:
        if {"condition", "level"} <= self.factors.keys():
            raise refusal("give `condition` or `level`, but not both.", "factors")
        return self
