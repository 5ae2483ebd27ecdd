"""What the pooled test of r would say of simulated navigators in a dataset's own design."""

import numpy as np
import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.core.statistics import ALPHA
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.answers.cohorts import simulate
from bayesnav.cue_combination.answers.pooled import Member, evidence
from bayesnav.cue_combination.calibration.conclusions import Assumptions, Group, groups_of
from bayesnav.cue_combination.calibration.design_check import lookalikes
from bayesnav.cue_combination.settings import EFFECT_OF_INTEREST, CueCombination

COHORTS, AT_ONCE = 400, 100


def check_pooled(
    trials: pd.DataFrame, people: pd.DataFrame, dataset: CueCombination, seed: int
) -> pd.DataFrame:
    every = groups_of(trials, Assumptions.of(dataset))
    groups = [group for group in every if not group.why_not_calibrated]
    rng = generator(seed, "pooled check")

    def simulated(group: Group, r: float) -> Member:
        measures = simulate(lookalikes(group, dataset, r=r), AT_ONCE, rng)
        return Member.of(group, people)._replace(measures=measures)

    def positives(r: float) -> float:
        found = (evidence([simulated(g, r) for g in groups]) for _ in range(COHORTS // AT_ONCE))
        return float(np.mean([own.fit()["p_value"] < ALPHA for own in found]))

    row: dict[str, float] = {"cohorts": COHORTS}
    if len(groups) > 1:
        row |= {"false_positives": positives(0), "power": positives(EFFECT_OF_INTEREST)}
    return from_rows(([row] if len(groups) > 1 else []), ["cohorts", "false_positives", "power"])
