"""The settings of a dataset of kind `magnitude`, and those that it shares with `triangle`."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, field_validator, model_validator

from bayesnav.core.models import ModelOf
from bayesnav.core.settings import OneOrMore, Settings, Text, refusal
from bayesnav.ingest.settings import Dataset, Participants, refuse_large_simulation

ModelName = Annotated[str, ModelOf("bayesnav.magnitude.models")]
INTEGRATED = "integrated likelihood"
LINEAR = 1e4  # d0 on the linear scale, in units of the largest stimulus
Spread = Annotated[float, Field(ge=0, le=3)]


class Sequential(Dataset):
    """Trials whose order matters, because a prior learns from them."""

    LABELS = ("group", "participant", "condition", "valid")
    COUNTERS = ("trial",)

    conditions: dict[Text, OneOrMore] = Field(default_factory=dict)
    """For each condition's name, its values; by default as in the files."""
    sequence: Literal["auto", "shared", "separate"] = "auto"
    """`shared` if one prior sees all conditions, as `auto` assumes where they take turns."""
    train: Text | None = None
    """The condition whose noise ratios predict the others; without it, triangles try all pairs."""
    d0: PositiveFloat | None = None
    """The constant in the least-squares fits' z = ln(1 + stimulus/d0). By default it is negligible
    beside the typical stimulus, so that no result depends on the unit."""
    shared_observer: bool | None = None
    """Whether one person's conditions share their dynamics: by default yes, unless there is
    `fusion`. Say false for different senses."""
    min_trials: Annotated[int, Field(ge=8)] = 10
    """A participant's condition with fewer is named and left out."""

    D0: ClassVar[float] = 1e-4  # of the typical stimulus

    def d0_beside(self, stimuli: Any) -> float:
        return self.d0 or self.D0 * float(stimuli[stimuli > 0].median())

    @property
    def named_conditions(self) -> dict[str, str]:
        """The conditions that other settings name, each with the setting that names it."""
        return {self.train: "train"} if self.train else {}


class Fusion(Settings):
    unimodal: Annotated[list[Text], Field(min_length=2, max_length=2)]
    """The two conditions with one sense."""
    bimodal: Text
    """The condition with both."""

    @model_validator(mode="after")
    def names_three(self) -> Self:
        if len({name.casefold() for name in (*self.unimodal, self.bimodal)}) < 3:
            raise refusal("name three different conditions.")
        return self


class SimulatedCondition(Settings):
    noise_ratio: NonNegativeFloat = 2.0
    """The median r/q."""
    stimuli: Annotated[list[PositiveFloat], Field(min_length=1)] = Field(
        default=[50, 70, 90, 110, 130]
    )
    """Shown equally often."""


class Simulation(Settings):
    """By default, the first manuscript's design. With `fusion`, the bimodal ratio is Eq. 1's."""

    participants: Participants = 18
    """In the cohort."""
    trials: Annotated[int, Field(ge=8)] = 100
    """In each condition."""
    conditions: Annotated[dict[Text, SimulatedCondition], Field(min_length=1)] = Field(
        default={name: SimulatedCondition() for name in ("visual", "vestibular", "bimodal")}
    )
    """By default the thesis's three; with `fusion`, the bimodal ratio is the fused one."""
    model: ModelName = "two_stage"
    """That they follow."""
    bimodal_uses: Text | None = None
    """One unimodal condition, for observers who do not fuse."""
    ratio_spread: Spread = 0.8
    """SD of log r/q between people."""
    shift_spread: Spread = 0.1
    """SD of the shift between people."""
    process_sd: Spread = 0.1
    """√q, in log units, so that a measurement's variance is q · r/q."""
    response_sd: Spread = 0.15
    """In log units."""

    @model_validator(mode="after")
    def is_within_limit(self) -> Self:
        refuse_large_simulation(self.participants * self.trials * len(self.conditions))
        if self.bimodal_uses not in (None, *self.conditions):
            raise refusal(f"name one of: {', '.join(self.conditions)}.", "bimodal_uses")
        return self


class Magnitude(Sequential):
    NUMBERS = ("trial", "stimulus", "response")
    CHECKS = (*Dataset.CHECKS, "signs")

    kind: Literal["magnitude"]
    """Selects this analysis."""
    simulate: Simulation | None = None
    """Simulated participants, in place of files: `true`, or these settings."""
    shift: float | None = None
    """`fit` (the default), or a fixed value in log units."""
    fusion: Fusion | None = None
    """To test whether two senses are fused."""

    scale: Literal["log", "linear"] = "log"
    """`linear` suits positions on both sides of a centre, whose noise does not grow with them."""

    def d0_beside(self, stimuli: Any) -> float:
        """Far from 0 the logarithm is a straight line, so the same equations serve both scales."""
        return (
            LINEAR * float(stimuli.abs().max())
            if self.scale == "linear"
            else super().d0_beside(stimuli)
        )

    @model_validator(mode="after")
    def suits_its_scale(self) -> Self:
        if self.scale == "linear" and (self.d0 or self.shift or self.simulate):
            raise refusal("`linear` takes no `d0`, no `shift` but 0, and no `simulate`.", "scale")
        return self

    @field_validator("shift", mode="before")
    @classmethod
    def fit_means_none(cls, shift: object) -> object:
        return None if shift in ("fit", "fitted") else shift

    @property
    def named_conditions(self) -> dict[str, str]:
        fused = [*self.fusion.unimodal, self.fusion.bimodal] if self.fusion else []
        return super().named_conditions | dict.fromkeys(fused, "fusion")
