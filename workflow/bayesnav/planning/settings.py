"""An entry under `plans`."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, ValidationError, model_validator

from bayesnav.core.settings import Settings, Share, Text, as_list, refusal, refuse_unknown
from bayesnav.cue_combination.conditions import CONDITIONS
from bayesnav.cue_combination.settings import EFFECT_OF_INTEREST, Length, Navigators
from bayesnav.ingest.settings import MAX_SIMULATED_TRIALS

MOST_VALUES, MOST_CONFLICTS, MAX_TRIALS_IN_ALL = 30, 6, 10**11
NOT_DEGREES = (
    "the conflict is over ten SDs. Give it as a distance in the unit of the SDs, and not as the "
    "angle of a rotation: 15° at 2 m is 0.52."
)
MOST_CURVES = 5_000_000
OF_CHOICES = (
    "sd_cue_a",
    "sd_cue_b",
    "sd_spread",
    "preference",
    "weight_offset",
    "better_cue_alone",
    "sd_factor",
)
FROM_PILOT = ("sd_cue_a", "sd_cue_b", "elongation_cue_a", "elongation_cue_b", "dimensions")


def _expand(given: Any) -> Any:
    """One value, a list, or `{from: 10, to: 40, step: 10}`."""
    if not isinstance(given, dict):
        return as_list(given)
    try:
        start, stop, step = (float(given[key]) for key in ("from", "to", "step"))
        count = int((stop - start) / step + 1e-9) + 1
    except KeyError, ValueError, TypeError, ArithmeticError:
        count = 0
    if len(given) != 3 or not 0 < count <= MOST_VALUES:
        raise refusal(
            f"write a range as {{from: 10, to: 40, step: 10}}, with up to {MOST_VALUES} values."
        )
    return [round(start + index * step, 10) for index in range(count)]


Values = Field(min_length=1, max_length=MOST_VALUES)
Counts = Annotated[list[Annotated[int, Field(ge=5)]], BeforeValidator(_expand), Values]


class Difference(Settings):
    """Two groups or conditions, and what differs between them."""

    second: Annotated[dict[Text, float], Field(min_length=1)]
    """The navigators' settings that differ in the second, such as `{sd_cue_a: 0.8}`."""
    varies: Literal["between", "within"]
    """Between people, `participants` counts each group."""
    measure: Literal[
        "weight_signed", "weight_optimal", "weight_excess", "sd_cue_a", "sd_cue_b", "sd_combined",
        "log_sd_over_better", "log_sd_over_optimum",
    ] = "weight_signed"  # fmt: skip
    """That is compared."""

    @model_validator(mode="after")
    def changes_navigators(self) -> Self:
        refuse_unknown(self.second, Navigators.model_fields, "second.")
        try:
            Navigators.model_validate(self.second)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            raise refusal(f"{error['msg']}.", f"second.{error['loc'][0]}") from None
        return self


class Plan(Navigators):
    title: str = ""
    """For the report."""
    unit: Text = "data units"
    """Of the SDs and the conflict, for the report."""
    question: Literal["pull", "combined", "difference"] = "pull"
    """What to detect: a pull, a gain over the better cue, or a `difference`."""
    difference: Difference | None = None
    """For that question."""
    participants: Counts
    """A value, a list, or a range such as `{from: 10, to: 50, step: 10}`."""
    trials: Counts
    """In each condition; likewise."""
    conflict: Annotated[
        list[Length], BeforeValidator(_expand), Field(max_length=MOST_CONFLICTS)
    ] = Field(default_factory=list)
    """How far cue A moves, in the unit of the SDs and not in degrees; likewise. Questions of
    precision need none."""
    r: Share = EFFECT_OF_INTEREST
    """The pull to detect. For the other questions the default is 0."""
    power: Annotated[float, Field(gt=0, lt=1)] = 0.8
    """That is wanted."""
    dimensions: Annotated[
        Literal[1, 2], BeforeValidator(lambda v: int(v) if v in ("1", "2") else v)
    ] = 2
    """Of the responses."""
    choices: bool = False
    """True plans for choices at ten stimuli. `trials` then counts those of a curve."""
    lapse: Annotated[float, Field(ge=0, le=0.15)] = 0.03
    """The mean share of guesses, among choices."""
    pilot: Text | None = None
    """A dataset that gives the SDs, their spread and shape. Without it, give both SDs."""
    pilot_group: Text | None = None
    """Its group, if it has several."""
    participant_cost: NonNegativeFloat = 40
    """Recruiting and training one person, in trials."""
    cohorts: Annotated[int, Field(ge=100)] = 1000
    """Simulated for each design."""

    @property
    def conflict_is_absurd(self) -> bool:
        return max(self.conflict, default=0) > 10 * max(self.sd_cue_a, self.sd_cue_b)

    def _check_choices(self) -> None:
        if self.question == "pull" or self.pilot or min(self.trials) < 20:
            raise refusal(
                "this takes the question `combined` or `difference`, typed SDs, and 20 trials or "
                "more.",
                "choices",
            )
        changed = {
            name
            for name, own in Navigators.model_fields.items()
            if getattr(self, name) != own.default
        }
        if others := sorted(
            (changed | {*(self.difference.second if self.difference else ())}) - {*OF_CHOICES}
        ):
            raise refusal("does not apply to choices. Remove it.", others[0])
        curves = (
            4
            * self.cohorts
            * max(self.participants)
            * len(self.trials)
            * max(len(self.conflict), 1)
        )
        if curves > MOST_CURVES:
            raise refusal(
                f"the limit is {MOST_CURVES:,} curves. Narrow the ranges, or lower `cohorts`.",
                "choices",
            )

    @model_validator(mode="after")
    def asks_a_whole_question(self) -> Self:
        if (self.question == "difference") != bool(self.difference):
            raise refusal("`question: difference` and the key `difference` go together.")
        of_weights = self.difference and self.difference.measure in (
            "weight_signed",
            "weight_excess",
        )
        if not self.conflict and (self.question == "pull" or of_weights):
            raise refusal("this key is required, as weights need a conflict. Add it.", "conflict")
        if self.choices:
            self._check_choices()
        if self.question == "pull" and not self.r:
            raise refusal("give the pull to detect, above 0.", "r")
        return self

    @model_validator(mode="before")
    @classmethod
    def pull_only_if_asked(cls, given: Any) -> Any:
        asks_another = isinstance(given, dict) and given.get("question") not in (None, "pull")
        return {"r": 0} | given if asks_another else given

    @model_validator(mode="after")
    def has_sds_and_fits_the_limits(self) -> Self:
        typed = self.model_fields_set
        if self.pilot and (clash := sorted(typed.intersection(FROM_PILOT))):
            raise refusal("the pilot gives this. Remove it, or remove `pilot`.", clash[0])
        if not self.pilot and not {"sd_cue_a", "sd_cue_b"} <= typed:
            raise refusal("give `sd_cue_a` and `sd_cue_b`, or name a dataset as `pilot`.")
        if self.pilot_group and not self.pilot:
            raise refusal("this needs a `pilot`. Name one, or remove this.", "pilot_group")
        if not self.pilot and self.conflict_is_absurd:
            raise refusal(NOT_DEGREES, "conflict")
        people = max(self.participants) * len(CONDITIONS)
        in_all = 2 * self.cohorts * people * sum(self.trials) * max(len(self.conflict), 1)
        if people * max(self.trials) > MAX_SIMULATED_TRIALS or in_all > MAX_TRIALS_IN_ALL:
            raise refusal(
                f"the limits are {MAX_SIMULATED_TRIALS:,} trials in a design and "
                f"{MAX_TRIALS_IN_ALL:,} simulated in all. Narrow the ranges, or lower `cohorts`."
            )
        return self
