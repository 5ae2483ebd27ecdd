"""The settings of a dataset of kind `cue_combination`."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, field_validator, model_validator

from bayesnav.core.settings import OneOrMore, Settings, Text, refusal
from bayesnav.ingest.settings import Dataset, Participants, refuse_large_simulation

CONDITIONS = ("cue_a", "cue_b", "combined", "conflict")
CUE_A, CUE_B, COMBINED, CONFLICT = range(4)
EFFECT_OF_INTEREST = 0.4  # the r for which power is given: typical of the published fits

Length = Annotated[float, Field(gt=0)]
Share = Annotated[float, Field(ge=0, le=1)]
Divisor = Literal["n - pools", "n - 1"]


class Conditions(Settings):
    """The values that stand for each condition in the files."""

    cue_a: OneOrMore = Field(default=["cue_a"])
    cue_b: OneOrMore = Field(default=["cue_b"])
    combined: OneOrMore = Field(default=["combined"])
    conflict: OneOrMore = Field(default=["conflict"])

    @model_validator(mode="after")
    def are_distinct(self) -> Self:
        owners: dict[str, str] = {}
        for condition, values in self:
            for value in values:
                if (owner := owners.setdefault(value.casefold(), condition)) != condition:
                    raise refusal(
                        f'"{value}" also stands for {owner}. Give each its own.', condition
                    )
        return self


class Conflict(Settings):
    """How cue A was moved on conflict trials: turned about the start (2-D), or shifted (1-D)."""

    rotation: Annotated[float, Field(gt=-180, lt=180)] | None = None
    shift: float | None = None

    @field_validator("rotation", "shift", mode="before")
    @classmethod
    def is_one_number(cls, given: object) -> object:
        if isinstance(given, list) or str(given).isidentifier():
            raise refusal(
                "give one signed number. Conflicts of several sizes or sides must not be pooled: "
                "list a dataset for each, and leave the others' conflict trials out with `exclude`."
            )
        return given

    @model_validator(mode="after")
    def is_one_move(self) -> Self:
        if (self.rotation is None) == (self.shift is None):
            raise refusal("give either `rotation` (2-D, in degrees) or `shift` (1-D).")
        if not (self.rotation or self.shift):
            raise refusal(
                "a conflict of 0 is no conflict. Give its signed size, or remove the key."
            )
        return self


class CueNames(Settings):
    cue_a: Text = "Cue A"
    cue_b: Text = "Cue B"


class Navigators(Settings):
    """A population of simulated navigators, who follow Appendix D's process."""

    sd_cue_a: Length = 0.4
    sd_cue_b: Length = 0.6
    sd_spread: Annotated[float, Field(ge=0, le=2)] = 0.35  # SD of log SD between people
    r: Share = 0.0
    resampling: bool = False  # R+ if true, else R-
    preference: Annotated[float, Field(ge=-10, le=10)] = 0.0  # for cue A, in log odds
    preference_spread: Annotated[float, Field(ge=0, le=5)] = 0.0  # its SD between people
    elongation_cue_a: Share = 0.5  # of the variance, along the conflict; 0.5 is round
    elongation_cue_b: Share = 0.5
    bias: NonNegativeFloat = 0.0  # RMS; each cue has its own, and double-cue trials a third
    conflict_bias: NonNegativeFloat = 0.0  # RMS; each person's, in conflict trials alone
    wild: Share = 0.0  # of responses, which ignore the cues
    wild_sd: Length = 2.0
    wild_offset: float = 0.0  # of their centre, beyond the target


class Simulation(Navigators):
    participants: Participants = 20
    trials: Annotated[int, Field(ge=3)] = 20  # in each condition
    pools: Annotated[int, Field(ge=1, le=100)] = 1
    distance: Length = 2.15  # from start to target

    @model_validator(mode="after")
    def is_within_limit(self) -> Self:
        refuse_large_simulation(self.participants * self.trials * len(CONDITIONS))
        return self


class CueCombination(Dataset):
    LABELS = ("group", "participant", "condition", "pool")
    NUMBERS = (
        *("target_x", "target_y", "response_x", "response_y", "start_x", "start_y"),
        *("target", "response"),
    )

    kind: Literal["cue_combination"]
    simulate: Simulation | None = None
    conditions: Conditions = Conditions()
    conflict: Conflict | None = None
    cues: CueNames = CueNames()
    outlier_fence: Annotated[float, Field(gt=0)] = 3.0  # in IQRs above the third quartile
    drop_outliers: bool = True
    variance_divisor: Divisor = "n - pools"
    min_trials: Annotated[int, Field(ge=3)] = 3

    @property
    def fence(self) -> float | None:
        return self.outlier_fence if self.drop_outliers else None

    @property
    def condition_names(self) -> dict[str, str]:
        return {**self.cues.model_dump(), "combined": "Combined", "conflict": "Conflict"}
