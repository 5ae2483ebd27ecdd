"""Each participant's measures, as far as the design gives them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.estimates import as_estimates
from bayesnav.core.fusion import optimal_weight
from bayesnav.cue_combination.answers.scores import (
    Score,
    have_unequal_counts,
    log_sd_ratios,
    sds,
    weight_excess,
)
from bayesnav.cue_combination.answers.sizes import small_conflicts
from bayesnav.cue_combination.calibration.conclusions import Assumptions, Group, groups_of
from bayesnav.cue_combination.conditions import CONDITIONS, CONFLICT, CUE_A, CUE_B
from bayesnav.cue_combination.frames import as_directions
from bayesnav.cue_combination.models import empirical_weight
from bayesnav.cue_combination.summaries import cue_distances
from bayesnav.cue_combination.tables import MEASURES


def _table(group: Group, more: dict[str, Array], /, **scores: Score) -> pd.DataFrame:
    columns = {"group": group.name, "participant": group.participants} | more
    for name, (value, se) in scores.items():
        columns |= {name: value, f"{name}_se": se}
    return pd.DataFrame(columns)


def _as_published(group: Group, counts_differ: bool) -> pd.DataFrame:
    variances, noise = group.summary.variance.T, group.cohort.measures.own_noise
    each = map(
        Score,
        sds(variances, group.cohort.measures, counts_differ),
        np.sqrt(variances * noise) / 2,
        strict=True,
    )
    weight = np.asarray(optimal_weight(variances[CUE_A], variances[CUE_B]))
    return _table(
        group,
        {"weight_empirical": empirical_weight(*cue_distances(group.design, group.summary))},
        weight_optimal=Score(weight, weight * (1 - weight) * np.sqrt(noise[:2].sum(0))),
        **{f"sd_{name}": sd for name, sd in zip(CONDITIONS, each, strict=True)},
    )


def _weights(
    groups: list[Group], near: dict[str, Group], signed: str, excess: str
) -> Iterator[pd.DataFrame]:
    for group in groups:
        if not group.design.has(CONFLICT):
            continue
        measures = group.cohort.measures
        otherwise = {f"{signed}_otherwise": measures.otherwise.weight}
        yield _table(
            group, otherwise, **{signed: Score(measures.weight, np.sqrt(measures.weight_noise))}
        )
        small = near.get(group.name, group)
        usable = small.design.has(CONFLICT) and np.isfinite(small.cohort.measures.weight).all()
        group = small if usable else group
        if group.design.has(CUE_A, CUE_B):
            measures = group.cohort.measures
            otherwise = {f"{excess}_otherwise": weight_excess(measures.otherwise).value}
            yield _table(group, otherwise, **{excess: weight_excess(measures)})


def _tables(trials: pd.DataFrame, assumed: Assumptions) -> Iterator[pd.DataFrame]:
    def both(
        every: pd.DataFrame, small: pd.DataFrame, assumed: Assumptions
    ) -> tuple[list[Group], dict[str, Group]]:
        groups = list(groups_of(every, assumed))
        near = groups if len(small) == len(every) else groups_of(small, assumed)
        return groups, {group.name: group for group in near}

    small = small_conflicts(trials)
    groups, near = both(trials, small, assumed)
    counts_differ = have_unequal_counts(group.cohort.measures for group in groups)
    yield from (_as_published(group, counts_differ) for group in groups)
    for group in near.values():
        if group.design.has(CUE_A, CUE_B) and group.cohort.measures.double:
            better, optimum = log_sd_ratios(group.cohort.measures)
            yield _table(group, {}, log_sd_over_better=better, log_sd_over_optimum=optimum)
    yield from _weights(groups, near, "weight_signed", "weight_excess")
    if "target_x" in trials:
        turned = both(as_directions(trials), as_directions(small), assumed._replace(circular=True))
        yield from _weights(*turned, "weight_direction", "weight_excess_direction")


def estimates(trials: pd.DataFrame, assumed: Assumptions) -> pd.DataFrame:
    people = pd.concat(_tables(trials, assumed)).groupby(["group", "participant"], sort=False)
    return as_estimates(MEASURES, people.first().reset_index())
