"""Yes, no or cannot tell. "Optimal" takes an equivalence test, not a failure to reject."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import stdtr

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.comparisons import Row
from bayesnav.core.estimates import EVERY
from bayesnav.core.statistics import (
    ALPHA,
    FEWEST_IN_A_CONDITION,
    TOO_FEW_INDIVIDUALS,
    Estimate,
    mean_estimate,
    of_whole_groups,
)
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.calibration.calibrated import CANNOT_TELL, NO_PULL, PULL
from bayesnav.cue_combination.calibration.conclusions import ABSENT, TOO_FEW
from bayesnav.cue_combination.calibration.measures import MIN_COHORT
from bayesnav.cue_combination.conditions import CONDITIONS, CONFLICT, CUE_A, CUE_B
from bayesnav.cue_combination.settings import Margins

YES, NO, NOT_EVERYWHERE = "yes", "no", "not in every group"
OF_THE_PULL = {PULL: YES, NO_PULL: NO}
MEASURE_OF = {
    "combined": "log_sd_over_better",
    "optimal_precision": "log_sd_over_optimum",
    "optimal_weight": "weight_excess",
    "optimal_weight_direction": "weight_excess_direction",
    "used_cue_a": "weight_signed",
}
COLUMNS = ["group", "question", "answer", "estimate", "estimate_low", "estimate_high", "n", "note"]


def p_equivalence(estimate: Estimate, margin: float) -> Array:
    """Two one-sided tests, against −margin and +margin (Schuirmann, 1987)."""
    return stdtr(estimate.df, (np.abs(estimate.value) - margin) / estimate.se)


def combined(over_better: Estimate, over_optimum: Estimate, margins: Margins) -> Array:
    """Where one cue is far the better, even an optimal gain is slight. That is no "no"."""
    low, high = over_better.interval
    none = (low > -np.log1p(margins.precision)) & (over_optimum.interval[0] > 0)
    return np.select([high < 0, none], [YES, NO], CANNOT_TELL)


def _optimal(estimate: Estimate, margin: float) -> Array:
    tests = [p_equivalence(estimate, margin) < ALPHA, estimate.p_value < ALPHA]
    return np.select(tests, [YES, NO], CANNOT_TELL)


def optimal_precision(over_better: Estimate, over_optimum: Estimate, margins: Margins) -> Array:
    """Without a gain, the better cue alone may have come near the optimum."""
    answer = _optimal(over_optimum, np.log1p(margins.precision))
    return np.where((answer == YES) & (over_better.interval[1] >= 0), CANNOT_TELL, answer)


def optimal_weight(excess: Estimate, otherwise: Estimate, margins: Margins) -> Array:
    """It has to hold whether a shortfall is a share of the way or a constant bias."""
    answer, other = (_optimal(estimate, margins.weight) for estimate in (excess, otherwise))
    agree = (answer == other) & ((answer == YES) | (excess.value * otherwise.value > 0))
    return np.where(agree, answer, CANNOT_TELL)


def _mean(rows: pd.DataFrame, column: str = "value") -> Estimate | None:
    """Each person counts once, however many groups they are in."""
    if len(rows) and (rows.individuals > 1).all():  # groups that were fitted as one
        enough = rows.fewest.min() >= FEWEST_IN_A_CONDITION
        return of_whole_groups(rows[column], rows.se, rows.fewest) if enough else None
    means = rows.groupby("person")[column].mean()
    return mean_estimate(means) if len(means) >= MIN_COHORT else None


def _why_not(question: str, rows: pd.DataFrame) -> str:
    measures = set(rows.measure)
    of_weights = "weight" in MEASURE_OF[question]
    needs = ([CUE_A, CUE_B] if question != "used_cue_a" else []) + [CONFLICT] * of_weights
    for condition in needs:
        if (
            not {f"sd_{CONDITIONS[condition]}", *["weight_signed"] * (condition == CONFLICT)}
            & measures
        ):
            return f"there are no {ABSENT[condition]}"
    if MEASURE_OF[question] not in measures:
        return "there are no trials in which both cues agree, or nearly so"
    return TOO_FEW_INDIVIDUALS if (rows.individuals > 1).any() else TOO_FEW


def _columns(estimate: Estimate, low: Numbers, high: Numbers, as_ratio: bool) -> Row:
    ends = np.array([estimate.value, low, high], float)
    value, low, high = np.exp(ends) if as_ratio else ends
    row = {"estimate": value, "estimate_low": low, "estimate_high": high}
    return row | estimate.test


def of_group(rows: pd.DataFrame, margins: Margins) -> Iterator[Row]:
    by_question = {q: rows[rows.measure == measure] for q, measure in MEASURE_OF.items()}
    better, optimum = _mean(by_question["combined"]), _mean(by_question["optimal_precision"])
    for question, own in by_question.items():
        row = {"question": question, "n": own.groupby("person").individuals.max().sum()}
        if not (mean := _mean(own)):
            if question != "optimal_weight_direction":
                yield row | {"answer": CANNOT_TELL, "note": _why_not(question, rows)}
            continue
        low, high = mean.interval
        if question == "used_cue_a":
            tests = [low > 0, p_equivalence(mean, margins.weight) < ALPHA]
            answer = np.select(tests, [YES, NO], CANNOT_TELL)
        elif other := question.startswith("optimal_weight") and _mean(own, "otherwise"):
            answer = optimal_weight(mean, other, margins)
            low, high = np.minimum(low, other.interval[0]), np.maximum(high, other.interval[1])
            p = np.maximum(*(p_equivalence(e, margins.weight) for e in (mean, other)))
            row |= {"margin": margins.weight, "p_equivalence": float(p)}
        elif better and optimum:
            test = combined if question == "combined" else optimal_precision
            answer, row["margin"] = test(better, optimum, margins), margins.precision
            if question == "optimal_precision":
                row["p_equivalence"] = float(p_equivalence(mean, np.log1p(margins.precision)))
        as_ratio = MEASURE_OF[question].startswith("log")
        row |= {"answer": str(answer)} | _columns(mean, low, high, as_ratio)
        yield row | {"effect_size": np.nan} if (own.individuals > 1).any() else row


def pull_answer(fit: pd.Series) -> Row:
    """From a row of calibrated.csv, or of the pooled test."""
    fit = fit.reindex(["verdict", "r", "r_low", "r_high", "p_value", "n", "note"])
    note = fit.note if isinstance(fit.note, str) else ""
    if fit.verdict not in (*OF_THE_PULL, CANNOT_TELL):
        fit, note = fit[["n"]].reindex(fit.index), "the model does not fit these weights"
    row = {"question": "pull", "answer": OF_THE_PULL.get(fit.verdict, CANNOT_TELL), "note": note}
    ends = {"estimate": fit.r, "estimate_low": fit.r_low, "estimate_high": fit.r_high}
    return row | ends | {"n": fit.n, "p_value": fit.p_value}


def pooled_name(groups: pd.Series) -> str:
    return f"{EVERY} groups" if EVERY in set(groups) and groups.nunique() > 1 else EVERY


def qualified(table: pd.DataFrame) -> pd.DataFrame:
    """A mean can be optimal where no group is. A group's "no" counts after Bonferroni."""
    is_pool = table.group == table.group.iloc[-1]
    own = table[~is_pool & (table.question != "pull")]
    clear = ~own.question.str.startswith("optimal") | (own.p_value * own.group.nunique() < ALPHA)
    denied = table.question.isin(own.question[(own.answer == NO) & clear])
    return table.assign(
        answer=table.answer.mask(is_pool & denied & (table.answer != NO), NOT_EVERYWHERE)
    )


def answers(rows: pd.DataFrame, pulls: pd.DataFrame, margins: Margins) -> pd.DataFrame:
    """From estimates with their `person`, for each group in `pulls`. The last may be the pool."""
    table = []
    for _, fit in pulls.iterrows():
        own = rows[rows.group == fit.group] if fit.group in set(rows.group) else rows
        pull = pull_answer(fit)
        if pull["note"] and (own.individuals > 1).any():
            pull["note"] = "the pull is told from how people differ, and here a group is one fit"
        table += [{"group": fit.group} | row for row in (*of_group(own, margins), pull)]
    return qualified(from_rows(table, [*COLUMNS, "p_value"]))
