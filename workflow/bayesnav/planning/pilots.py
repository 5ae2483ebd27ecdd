"""A plan's navigators, from a dataset."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.errors import InputError
from bayesnav.core.pooling import weighted_mean
from bayesnav.cue_combination.calibration.conclusions import USUAL, Assumptions, groups_of
from bayesnav.cue_combination.calibration.measures import MIN_COHORT
from bayesnav.cue_combination.conditions import CUE_A, CUE_B
from bayesnav.planning.settings import NOT_DEGREES, Plan


class Pilot(NamedTuple):
    settings: dict[str, Any]  # for the plan
    participants: int
    noise: float  # the sampling variance of one person's λ

    def draw_spreads(self, cohorts: int, rng: np.random.Generator) -> Array:
        """Values of `sd_spread` that the pilot leaves plausible, one for each cohort."""
        df, measured = self.participants - 1, 8 * self.settings["sd_spread"] ** 2 + self.noise
        true = measured * df / rng.chisquare(df, (cohorts, 1)) - self.noise
        return np.sqrt(true.clip(0, 32) / 8)


def from_pilot(
    trials: pd.DataFrame, group_name: str | None, place: str, assumed: Assumptions = USUAL
) -> Pilot:
    """A pilot's typical SDs, and how much people truly differ without trial noise."""
    groups = {group.name: group for group in groups_of(trials, assumed)}
    if group_name not in groups and (group_name or len(groups) > 1):
        raise InputError(
            f"the pilot has the groups: {', '.join(groups)}.\nSet {place}.pilot_group to one of "
            "them."
        )
    group = groups[group_name or next(iter(groups))]
    if absent := group.lacking(CUE_A, CUE_B):
        raise InputError(
            f"in the pilot {absent}.\nType sd_cue_a and sd_cue_b under {place} instead."
        )
    if len(group.participants) < MIN_COHORT:
        raise InputError(
            f"a pilot needs {MIN_COHORT} participants to show how people differ.\n"
            f"Type sd_cue_a and sd_cue_b under {place} instead."
        )
    measures = group.cohort.measures
    sds = np.exp(
        weighted_mean(measures.unbiased_log_variance[:2], 1 / measures.own_noise[:2])[:, 0] / 2
    )
    # Without conflict trials there is no axis along which scatter could be elongated.
    along = (
        measures.along_conflict.mean(-1).clip(0, 1) if group.design.conflict.any() else (0.5, 0.5)
    )
    settings = {
        "sd_cue_a": float(sds[CUE_A]),
        "sd_cue_b": float(sds[CUE_B]),
        # λ is twice the difference of two log SDs, so its variance is 8 times theirs.
        "sd_spread": float(np.sqrt(measures.log_odds.spread[0] / 8).clip(max=2)),
        "elongation_cue_a": float(along[CUE_A]),
        "elongation_cue_b": float(along[CUE_B]),
        "cue_correlation": assumed.correlation,
        "dimensions": 2 if "target_x" in trials else 1,
    }
    return Pilot(settings, len(group.participants), np.median(measures.own_noise[:2].sum(0)))


def with_pilot(plan: Plan, pilot: Pilot, place: str) -> Plan:
    typed = plan.model_dump(include={"sd_spread", "cue_correlation"}, exclude_unset=True)
    plan = plan.model_copy(update=pilot.settings | typed)
    if plan.conflict_is_absurd:
        raise InputError(f"config.yaml, {place}.conflict: {NOT_DEGREES}")
    return plan
