"""The settings of a dataset of kind `pointing`. The defaults are the paper's design, in cm."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from bayesnav.core.settings import Codes, OneOrMore, Settings, Text, refusal
from bayesnav.ingest.settings import Dataset, Participants, refuse_large_simulation

DOT_COUNTS = (2, 4, 8, 16, 32)
OBSERVERS = {
    "ideal": "ideal",
    "estimates_spread": "estimates the dot spread",
    "narrow_prior": "prior half as wide",
    "wide_prior": "prior twice as wide",
    "varying_prior": "prior width varies",
}
CAUSES = {
    "shift": "aim shift",
    "centroid": "centroid noise",
    "aim": "aim noise",
    "motor": "motor noise",
    "sensorimotor": "centroid and motor noise",
}


class Task(Settings):
    prior_sd: PositiveFloat = 2.0
    """σp, of targets about (0, 0), on each axis."""
    dot_sd: PositiveFloat = 4.0
    """σd, of dots about the target, on each axis."""
    target_radius: PositiveFloat = 1.3
    """Within which a response hits."""
    reward: NonNegativeFloat = 5.0
    """For a hit."""
    timeout_penalty: NonNegativeFloat = 25.0
    """The cost of a time-out."""

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> Self:
        """Those of a dataset's settings that the analyses need."""
        return cls(**{key: settings[key] for key in cls.model_fields})


class Tasks(Codes):
    """The values that stand for each task in the files."""

    main: OneOrMore = Field(default=["main"])
    """Point at the hidden target."""
    motor: OneOrMore = Field(default=["motor"])
    """Point at a visible one."""
    centroid: OneOrMore = Field(default=["centroid"])
    """Point at the dots' centroid."""


class Simulation(Settings):
    participants: Participants = 3
    """In the cohort."""
    blocks: PositiveInt = 6
    """Of the main task."""
    trials: PositiveInt = 30
    """For each dot count, in a block."""
    control_trials: Annotated[int, Field(ge=0)] = 150
    """Motor trials; and centroid trials for each dot count."""
    n_dots: Annotated[list[PositiveInt], Field(min_length=1)] = Field(default=list(DOT_COUNTS))
    """The dot counts."""
    shifts: list[float] | None = None
    """For each dot count; by default the ideal ones."""
    estimates_spread: bool = False
    """True gives the sub-ideal observer."""
    motor_sd: NonNegativeFloat = 0.3
    """On each axis."""
    centroid_sd: NonNegativeFloat = 0.5
    """On each axis."""
    aim_noise: NonNegativeFloat = 0.15
    """σa over the centroid's distance."""
    timeouts: Annotated[float, Field(ge=0, lt=1)] = 0.003
    """Their share of trials."""

    @model_validator(mode="after")
    def is_possible(self) -> Self:
        if self.shifts and len(self.shifts) != len(self.n_dots):
            raise refusal("give one for each of `n_dots`.", "shifts")
        if self.estimates_spread and (self.shifts or 1 in self.n_dots):
            raise refusal("this needs two dots or more, and no `shifts`.", "estimates_spread")
        each = (self.blocks * self.trials + self.control_trials) * (len(self.n_dots) + 1)
        refuse_large_simulation(self.participants * each)
        return self


class Pointing(Dataset, Task):
    LABELS = ("group", "participant", "task", "timeout")
    NUMBERS = (
        *("n_dots", "target_x", "target_y", "centroid_x", "centroid_y"),
        *("response_x", "response_y", "block"),
    )
    COUNTERS = ("block",)
    OTHER_UNITS = ("n_dots",)
    CHECKS = (*Dataset.CHECKS, "design")

    kind: Literal["pointing"]
    """Selects this analysis."""
    simulate: Simulation | None = None
    """Simulated participants, in place of files: `true`, or these settings."""
    tasks: Tasks = Tasks()
    """The values in the `task` column."""
    unit: Text = "cm"
    """Of all positions."""

    @model_validator(mode="after")
    def lengths_share_a_unit(self) -> Self:
        """The data can vouch for the two SDs, but nothing in them shows the target's size."""
        rescaled = self.unit != "cm" or self.prior_sd != Task().prior_sd
        if self.path and rescaled and "target_radius" not in self.model_fields_set:
            raise refusal(
                f"give this in {self.unit}, as the default is for the paper's design.",
                "target_radius",
            )
        return self
