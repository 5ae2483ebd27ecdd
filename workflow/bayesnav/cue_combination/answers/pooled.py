"""One r for several groups, with the person as the unit.

The same people keep one preference for cue A across their groups. So a manipulation that changes
the cues' reliability within them shows how far weights follow it, which is the best evidence on r.
The groups' χ² are summed, and scaled by a jackknife over people, which allows for their recurring.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from bayesnav.core.arrays import Array
from bayesnav.core.comparisons import Row
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.answers.questions import pooled_name
from bayesnav.cue_combination.calibration.calibrated import (
    CANNOT_TELL,
    PREFERENCES,
    Weights,
    expected_weight,
    verdict_of,
)
from bayesnav.cue_combination.calibration.conclusions import Assumptions, Group, groups_of
from bayesnav.cue_combination.calibration.measures import Measures

R = np.r_[-1, -0.7, -0.5, -0.4, -0.3, -0.2, -0.15, -0.1, -0.05, -0.02, 0:1.001:0.01].round(2)
NO_PULL_AT, BLOCKS, EVERY_FIFTH = np.searchsorted(R, 0), 20, np.s_[..., ::5]


class Member(NamedTuple):
    """A group, with the number of each of its people and of their cohort."""

    measures: Measures
    persons: Array
    cohort: int

    @classmethod
    def of(cls, group: Group, people: pd.DataFrame) -> Member:
        own = people[people.group == group.name].set_index("participant").loc[group.participants]
        return cls(group.cohort.measures, own.person.to_numpy(), own.cohort.iloc[0])


class Evidence(NamedTuple):
    """That of different people adds up."""

    deviance: Array  # reading of a shortfall × … × R; 1 is one squared standard error
    df: float

    def fit(self) -> dict[str, Array]:
        """A finding has to hold on both readings, and the interval covers both."""
        allowed, null = self.deviance[..., NO_PULL_AT:], self.deviance[..., NO_PULL_AT]
        t = np.sign(R[self.deviance.argmin(-1)]) * np.sqrt(null - self.deviance.min(-1))
        inside = allowed <= allowed.min(-1, keepdims=True) + stdtrit(self.df, 0.975) ** 2
        rs = np.broadcast_to(R[NO_PULL_AT:], inside.shape)
        return {
            "r": R[NO_PULL_AT + allowed[0].argmin(-1)],
            "r_low": rs.min((0, -1), where=inside, initial=1),
            "r_high": rs.max((0, -1), where=inside, initial=0),
            "p_value": stdtr(self.df, -t).max(0),
        }


def _chi2(groups: Sequence[Weights]) -> tuple[Array, Array]:
    """A cohort's least χ² at each r, less a constant, and the preference that gives it."""
    sums = [np.stack([own.surface.xx, own.surface.xx * own.surface.slope], -2) for own in groups]
    chi2 = np.column_stack([(1 - R) ** 2, -2 * (1 - R)]) @ np.sum(sums, 0)[EVERY_FIFTH]
    best = chi2.argmin(-1)
    return np.take_along_axis(chi2, best[..., None], -1)[..., 0], PREFERENCES[EVERY_FIFTH][best]


def _score(groups: Sequence[tuple[Weights, Array]], r: Array, preference: Array) -> Array:
    """Σ precision · residual · x, and Σ precision · x², with x made orthogonal to the preference's
    effect. Only the chosen people take part, in the pooling of λ and of the gain too.
    """
    sums = np.zeros((2, 3, *r.shape[:-1]))
    for weights, chosen in groups:
        measures = weights.measures.of(chosen)
        odds = measures.robust_log_odds
        odds = odds._replace(variance=odds.variance + weights.personal)
        expected = expected_weight(odds, preference + np.array([0, 0.01]), measures.correlation)
        x, tilt = expected[..., 0, :] - 0.5, expected[..., 1, :] - expected[..., 0, :]
        terms = np.array([x, tilt, measures.weight - 0.5 - (1 - r) * x])
        sums += np.sum(terms[:2, None] * terms * weights.precision[..., chosen], -1)
    (xx, xt, xe), (_, tt, te) = sums
    return np.array([xe - xt * te / tt, xx - xt**2 / tt])


def _deviance(members: Sequence[Member], block: Array) -> Array:
    cohorts: dict[int, list[tuple[Weights, Array]]] = {}
    for member in members:
        cohorts.setdefault(member.cohort, []).append((Weights(member.measures), member.persons))
    fits = [_chi2([weights for weights, _ in groups]) for groups in cohorts.values()]
    chi2 = np.sum([own for own, _ in fits], 0)
    best = NO_PULL_AT + chi2[..., NO_PULL_AT:].argmin(-1, keepdims=True)

    def without(left_out: int, at: Array) -> Array:
        scores = [
            _score(
                [(weights, block[persons] != left_out) for weights, persons in groups],
                R[at],
                np.take_along_axis(preferences, at, -1),
            )
            for groups, (_, preferences) in zip(cohorts.values(), fits, strict=True)
        ]
        return np.sum(scores, 0)

    def unit(at: Array) -> Array:
        """What one squared standard error adds to χ²: the score's variance, over its slope."""
        count = block.max() + 1
        scores = np.array([without(left_out, at)[0] for left_out in range(count)])
        variance = count**2 / (count - 1) * scores.var(0)
        return ((variance + 1e-9) / (without(-1, at)[1] + 1e-9))[..., None]

    # An error in the pooling of λ matters the more, the steeper the slope is: most at r = 0.
    # The score's scatter there also holds the effect itself, so the unit is taken halfway.
    at_best, at_0 = unit(best), unit(np.full_like(best, NO_PULL_AT))
    scale = np.where(R[best] > R, np.sqrt(at_best * np.maximum(at_best, at_0)), at_best)
    return (chi2 - chi2.min(-1, keepdims=True)) / scale


def evidence(members: Sequence[Member]) -> Evidence:
    persons = np.unique(np.concatenate([member.persons for member in members]))
    block = np.zeros(persons.max() + 1, int)
    block[persons] = np.arange(len(persons)) % BLOCKS
    readings = [_deviance(members, block)] * 2
    if any((own.measures.walked != own.measures.walked_otherwise).any() for own in members):
        others = [own._replace(measures=own.measures.otherwise) for own in members]
        readings[1] = _deviance(others, block)
    return Evidence(np.array(readings), min(len(persons) - 2, BLOCKS - 1))


def pooled_verdict(found: Evidence, p_fits: pd.Series, n: int) -> Row:
    """One group that the model does not fit spoils them all, after Bonferroni's correction."""
    fit, p_fit = found.fit(), min(p_fits.min() * p_fits.count(), 1)
    row = {name: float(value) for name, value in fit.items()} | {"n": n, "p_fit": p_fit}
    return row | {"verdict": str(verdict_of(p_fit, fit["p_value"], fit["r_high"])), "note": ""}


def pool_groups(
    trials: pd.DataFrame, people: pd.DataFrame, calibrated: pd.DataFrame, assumed: Assumptions
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each group's row of `calibrated` with the pooled one after them, and the evidence on r."""
    usable = [group for group in groups_of(trials, assumed) if not group.why_not_calibrated]
    curve, pooled = {}, {"verdict": CANNOT_TELL, "note": calibrated.note.iloc[0]}
    if usable:
        found = evidence([Member.of(group, people) for group in usable])
        n = people.person[people.group.isin([group.name for group in usable])].nunique()
        curve = {"r": R, "deviance": found.deviance[0], "deviance_otherwise": found.deviance[1]}
        curve |= {"df": found.df, "n": n}
        pooled = pooled_verdict(found, calibrated.p_fit, n)
    rows = calibrated.to_dict("records")
    rows += [pooled | {"group": pooled_name(calibrated.group)}] if len(rows) > 1 else []
    return pd.DataFrame(rows), from_rows(pd.DataFrame(curve).to_dict("records"), ["r", "deviance"])
