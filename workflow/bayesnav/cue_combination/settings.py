"""The settings of a dataset of kind `cue_combination`."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, model_validator

from bayesnav.core.models import ModelOf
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
from bayesnav.cue_combination.conditions import Divisor
from bayesnav.ingest import formulas
from bayesnav.ingest.settings import Dataset, Formula, Participants, refuse_large_simulation

EFFECT_OF_INTEREST = 0.4  # the r for which power is given: typical of the published fits

Length = Annotated[float, Field(gt=0)]
# One size; several, to simulate; one for each value of the condition; or a column or formula.
Move = Annotated[
    float | list[float] | dict[str, float] | Formula, Field(union_mode="left_to_right")
]
Strategy = Annotated[str, ModelOf("bayesnav.cue_combination.strategies")]


class Conditions(Codes):
    cue_a: OneOrMore = Field(default=["cue_a"])
    """Cue A alone. Any condition may be absent."""
    cue_b: OneOrMore = Field(default=["cue_b"])
    """Cue B alone."""
    combined: OneOrMore = Field(default=["combined"])
    """Both, in agreement."""
    conflict: OneOrMore = Field(default=["conflict"])
    """Both, with cue A moved."""


class Conflict(Settings):
    """How cue A was moved on conflict trials: turned about the start (2-D), or shifted (1-D)."""

    rotation: Move | None = None
    """In degrees: a size, a column or formula, or a size for each value of the condition."""
    shift: Move | None = None
    """Likewise, in the unit of the responses. A simulation takes a list of sizes."""

    @property
    def move(self) -> Move:
        return self.shift or self.rotation or 0.0

    @model_validator(mode="after")
    def is_one_move(self) -> Self:
        if (self.rotation is None) == (self.shift is None):
            raise refusal("give either `rotation` (2-D, in degrees) or `shift` (1-D).")
        if not self.move or (isinstance(self.move, list) and 0 in self.move):
            raise refusal(
                "a conflict of 0 is no conflict. Give its signed size, or remove the key."
            )
        if isinstance(self.move, str) and not formulas.column_names(formulas.parse(self.move)):
            raise refusal(f'"{self.move}" is no number, column or formula. {formulas.SYNTAX}')
        if isinstance(self.rotation, float) and abs(self.rotation) > 180:
            raise refusal("give an angle from -180 to 180.", "rotation")
        return self


class Prior(Settings):
    """The distribution that targets were drawn from."""

    mean: float | tuple[float, float]
    """One number in 1-D, and [x, y] in 2-D."""
    sd: Length
    """Radial in 2-D."""
    in_single_cue_trials: bool | None = None
    """Whether it acts there too; by default, the slopes of those trials decide."""


class Margins(Settings):
    """How near the optimum counts as optimal. Choose them before you see the data."""

    precision: Annotated[float, Field(gt=0, le=1)] = 0.1
    """The share by which the SD may differ from the optimal one."""
    weight: Annotated[float, Field(gt=0, lt=0.5)] = 0.1
    """By which the mean weight may differ."""


class Slopes(Settings):
    over: Length = 1
    """The cost of going one unit too far."""
    under: Length = 1
    """And of stopping one unit short."""


class LossWeight(Settings):
    centre: float
    """b, from the navigator's estimate."""
    sd: Length
    """c, its width."""


class Loss(Settings):
    formula: Formula | None = None
    """In `theta` and `action`, or `dirac`, `absolute` or `squared`; the key may be left out."""
    multilinear: Slopes | None = None
    """Absolute error with two slopes."""
    weighted: LossWeight | None = None
    """Squared error with a Gaussian weight."""

    @model_validator(mode="before")
    @classmethod
    def from_a_formula(cls, given: object) -> object:
        return {"formula": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def is_one_loss(self) -> Self:
        names = set(formulas.column_names(formulas.parse(self.formula or "")))
        named = self.formula in (None, "dirac", "absolute", "squared")
        if [self.formula, self.multilinear, self.weighted].count(None) != 2 or not (
            named or names == {"theta", "action"}
        ):
            raise refusal(
                "give dirac, absolute, squared, `{multilinear: {over: 1, under: 2}}`, "
                "`{weighted: {centre: 0.3, sd: 0.5}}`, or a formula in `theta` and `action`."
            )
        return self


class Navigators(Settings):
    """A population of simulated navigators, who follow Appendix D's process."""

    sd_cue_a: Length = 0.4
    """The median, with cue A alone."""
    sd_cue_b: Length = 0.6
    """And with cue B alone."""
    sd_spread: Annotated[float, Field(ge=0, le=2)] = 0.35
    """SD of log SD between people."""
    r: Share = 0.0
    """The pull toward the midpoint."""
    resampling: bool = False
    """R+ if true, else R-."""
    preference: Annotated[float, Field(ge=-10, le=10)] = 0.0
    """For cue A, in log odds."""
    preference_spread: Annotated[float, Field(ge=0, le=5)] = 0.0
    """Its SD between people."""
    weight_offset: Annotated[float, Field(ge=-1, le=1)] = 0.0
    """Added to everybody's weight on cue A."""
    better_cue_alone: bool = False
    """True makes each navigator ignore their worse cue."""
    sd_factor: Length = 1.0
    """Multiplies the SD with both cues."""
    elongation_cue_a: Share = 0.5
    """The share of variance along the conflict; 0.5 is round."""
    elongation_cue_b: Share = 0.5
    """Likewise."""
    bias: NonNegativeFloat = 0.0
    """Its RMS; each cue has its own, and double-cue trials a third."""
    conflict_bias: NonNegativeFloat = 0.0
    """RMS; each person's, in conflict trials alone."""
    wild: Share = 0.0
    """The share of responses that ignore the cues."""
    wild_sd: Length = 2.0
    """Of those responses."""
    wild_offset: float = 0.0
    """Of their centre, beyond the target."""
    walked: Length = 1.0
    """The median share of the way that they walk."""
    walked_spread: Annotated[float, Field(ge=0, le=1)] = 0.0
    """SD of its log between people."""
    compression: Annotated[float, Field(ge=0, lt=1)] = 0.0
    """Toward the middle of the targets."""
    cue_correlation: Annotated[float, Field(gt=-1, lt=1)] = 0.0
    """Between the cues' errors, which the navigators allow for."""


class Simulation(Navigators):
    participants: Participants = 20
    """In the cohort."""
    trials: Annotated[int, Field(ge=3)] = 20
    """In each condition, and at each size of conflict."""
    pools: Annotated[int, Field(ge=1, le=100)] = 1
    """For each participant."""
    distance: Length = 2.15
    """From start to target."""
    target_range: NonNegativeFloat = 0.0
    """Between the outermost of five targets: in degrees in 2-D, and in the unit of 1-D
    responses."""
    uses_prior: bool = True
    """If the dataset states one."""
    strategy: Annotated[list[Strategy], BeforeValidator(as_list)] = Field(default_factory=list)
    """In 1-D, a group for each of these in place of Appendix D's process."""
    favoured: Literal["cue_a", "cue_b"] = "cue_a"
    """The cue that is followed; causal inference falls back on the other."""
    switch: float = 100
    """The disparity at which one cause and two are equally probable."""


class CueCombination(Dataset):
    LABELS = ("group", "participant", "condition", "pool")
    NUMBERS = (
        *("target_x", "target_y", "response_x", "response_y", "start_x", "start_y"),
        *("target", "response"),
    )
    NOT_FACTORS = ("participant", "condition")
    CHECKS = (*Dataset.CHECKS, "conflict")

    kind: Literal["cue_combination"]
    """Selects this analysis."""
    simulate: Simulation | None = None
    """Simulated participants, in place of files: `true`, or these settings."""
    conditions: Conditions = Conditions()
    """The values in the `condition` column."""
    conflict: Conflict | None = None
    """Needed if there are conflict trials."""
    cues: CueNames = CueNames()
    """The cues' names."""
    margins: Margins = Margins()
    """Of the equivalence tests."""
    outlier_fence: Annotated[float, Field(gt=0)] = 3.0
    """Responses this many IQRs above the third quartile are outliers."""
    drop_outliers: bool = True
    """False keeps them."""
    variance_divisor: Divisor = "n - pools"
    """The default is unbiased; the paper uses `n - 1`."""
    min_trials: Annotated[int, Field(ge=3)] = 3
    """A participant with fewer in any condition is named and left out."""
    circular: bool | None = None
    """Whether 1-D responses are directions, in degrees."""
    compare_strategies: bool | None = None
    """By default, if a conflict exceeds two SDs of the disparity."""
    prior: Prior | None = None
    """To test using it against ignoring it."""
    cue_correlation: Annotated[float, Field(gt=-1, lt=1)] | None = None
    """Between the cues' errors. The paper's own method ignores it."""
    losses: dict[Text, Loss] = Field(default_factory=dict)
    """Each gets its Bayes action in decisions.csv."""

    @model_validator(mode="after")
    def parts_agree(self) -> Self:
        conflict = self.conflict or Conflict(rotation=-15)
        if not (simulation := self.simulate):
            if isinstance(conflict.move, list):
                raise refusal(
                    "say which trial had which size: name a column, or give a size for each value "
                    "of the condition, as in {left: 15, right: -15}.",
                    "conflict",
                )
            return self
        if not isinstance(conflict.move, float | list):
            raise refusal("a simulation takes a size, or a list of sizes.", "conflict")
        if (simulation.strategy or self.circular) and not conflict.shift:
            raise refusal(
                "strategies and directions are simulated in 1-D. Give a `shift`.", "conflict"
            )
        cells = (3 + len(as_list(conflict.move))) * max(len(simulation.strategy), 1)
        refuse_large_simulation(simulation.participants * simulation.trials * cells)
        return self

    @property
    def specs(self) -> dict[str, str]:
        move = self.conflict and self.conflict.move
        return super().specs | ({"conflict_size": move} if isinstance(move, str) else {})

    @property
    def fence(self) -> float | None:
        return self.outlier_fence if self.drop_outliers else None

    @property
    def condition_names(self) -> dict[str, str]:
        return {**self.cues.model_dump(), "combined": "Combined", "conflict": "Conflict"}
