"""An entry under `plans`."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, model_validator

from bayesnav.core.settings import Share, Text, as_list, refusal
from bayesnav.cue_combination.conditions import CONDITIONS
from bayesnav.cue_combination.settings import EFFECT_OF_INTEREST, Length, Navigators
from bayesnav.ingest.settings import MAX_SIMULATED_TRIALS

MOST_VALUES, MOST_CONFLICTS, MAX_TRIALS_IN_ALL = 30, 6, 10**11
NOT_DEGREES = (
    "the conflict is over ten SDs. Give it as a distance in the unit of the SDs, and not as the "
    "angle of a rotation: 15° at 2 m is 0.52."
)
FROM_PILOT = ("sd_cue_a", "sd_cue_b", "elongation_cue_a", "elongation_cue_b", "dimensions")


def _expand(given: Any) -> Any:
    """One value, a list, or `{from: 10, to: 40, step: 10}`."""
    if not isinstance(given, dict):
        return as_list(given)
    try:
        start, stop, step = (float(given[key]) for key in ("from", "to", "step"))
        count = int((stop - start) / step + 1e-9) + 1
    except (KeyError, ValueError, TypeError, ArithmeticError):
        count = 0
    if len(given) != 3 or not 0 < count <= MOST_VALUES:
        raise refusal(
            f"write a range as {{from: 10, to: 40, step: 10}}, with up to {MOST_VALUES} values."
        )
    return [round(start + index * step, 10) for index in range(count)]


Values = Field(min_length=1, max_length=MOST_VALUES)
Counts = Annotated[list[Annotated[int, Field(ge=5)]], BeforeValidator(_expand), Values]


class Plan(Navigators):
    title: str = ""
    """For the report."""
    participants: Counts
    """A value, a list, or a range such as `{from: 10, to: 50, step: 10}`."""
    trials: Counts
    """In each condition; likewise."""
    conflict: Annotated[
        list[Length], BeforeValidator(_expand), Field(min_length=1, max_length=MOST_CONFLICTS)
    ]
    """How far cue A moves, in the unit of the SDs and not in degrees; likewise."""
    r: Annotated[Share, Field(gt=0)] = EFFECT_OF_INTEREST
    """The effect to detect."""
    power: Annotated[float, Field(gt=0, lt=1)] = 0.8
    """That is wanted."""
    dimensions: Annotated[
        Literal[1, 2], BeforeValidator(lambda v: int(v) if v in ("1", "2") else v)
    ] = 2
    """Of the responses."""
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
        return max(self.conflict) > 10 * max(self.sd_cue_a, self.sd_cue_b)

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
        in_all = 2 * self.cohorts * people * sum(self.trials) * len(self.conflict)
        if people * max(self.trials) > MAX_SIMULATED_TRIALS or in_all > MAX_TRIALS_IN_ALL:
            raise refusal(
                f"the limits are {MAX_SIMULATED_TRIALS:,} trials in a design and "
                f"{MAX_TRIALS_IN_ALL:,} simulated in all. Narrow the ranges, or lower `cohorts`."
            )
        return self
