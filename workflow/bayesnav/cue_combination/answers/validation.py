"""False findings and coverage of the answers and the contrasts, on cohorts whose truth is known."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bayesnav.comparison.contrasts import paired, welch
from bayesnav.core.arrays import Array, generator
from bayesnav.core.comparisons import Row
from bayesnav.core.parallel import side_by_side
from bayesnav.core.statistics import ALPHA, Estimate, mean_estimate
from bayesnav.cue_combination.answers import questions
from bayesnav.cue_combination.answers.cohorts import scores, simulate, truth_of
from bayesnav.cue_combination.answers.pooled import Member, evidence
from bayesnav.cue_combination.answers.questions import NO, YES
from bayesnav.cue_combination.answers.scores import have_unequal_counts
from bayesnav.cue_combination.calibration.cohorts import Experiment
from bayesnav.cue_combination.calibration.measures import Measures
from bayesnav.cue_combination.calibration.validation import (
    LEAST_COVERAGE,
    MOST_FALSE_POSITIVES,
    TRIALS,
    experiment,
)
from bayesnav.cue_combination.settings import EFFECT_OF_INTEREST, Margins, Navigators

COHORTS, MARGINS = 2000, Margins()


class Scenario(NamedTuple):
    """The second group differs from the first only in its design, or its cues' reliability."""

    both: Mapping[str, Any] = {}
    second: Mapping[str, Any] = {}


SCENARIOS = {
    "Round scatter": Scenario(),
    "1-D responses": Scenario({"planar": False}),
    "Groups of 30 and 10": Scenario({}, {"participants": 10}),
    "8 people": Scenario({"participants": 8}),
    "100 people": Scenario({"participants": 100}),
    "18 people, two pools": Scenario({"participants": 18, "pools": 2}),
    "Unequal trial counts": Scenario({"uneven": True}, {"times": 3}),
    "3% wild responses": Scenario({"wild": 0.03}),
    "Wild, with unequal groups and counts": Scenario(
        {"wild": 0.03, "uneven": True}, {"participants": 10, "times": 3}
    ),
    "Equally good cues": Scenario({"sd_cue_a": 0.5, "sd_cue_b": 0.5}),
    "Large conflict, 1-D": Scenario({"size": 2, "planar": False, "sd_spread": 0.25}),
    "Everyone alike": Scenario({"sd_spread": 0}),
    "Biases by condition": Scenario({"bias": 0.15}),
    "Walk 85% of the way": Scenario({"walked": 0.85, "walked_spread": 0.05}),
}


def _design(trials: int, times: int = 1, r: float = 0, **changes: Any) -> Experiment:
    return experiment(trials * times, r, **changes)


def _rates(false: Array, readings: list[Estimate], truth: float) -> Row:
    lows, highs = zip(*(own.interval for own in readings), strict=True)
    covered = (np.min(lows, 0) <= truth) & (truth <= np.max(highs, 0))
    return {"false_findings": false.mean(), "coverage": covered.mean()}


def _readings(measure: str, found: Mapping[str, Any]) -> list[str]:
    return [name for name in (measure, f"{measure}_otherwise") if name in found]


def _cohorts(
    design: Mapping[str, Any], cohorts: int, rng: np.random.Generator, **changes: Any
) -> tuple[Navigators, dict[str, Array]]:
    own = _design(**design, **changes)
    return own.navigators, scores(simulate(own, cohorts, rng))


def of_answers(
    cohorts_of: Callable[..., tuple[Navigators, dict[str, Array]]], rng: np.random.Generator
) -> Iterator[Row]:
    """A false "no" for optimal navigators, and a false "yes" for those on the edge of being so."""
    cases: dict[str, tuple[str, dict[str, Any], list[str]]] = {
        "optimal": (NO, {}, ["combined", "optimal_precision", "optimal_weight"]),
        "better cue alone": (YES, {"better_cue_alone": True}, ["combined", "optimal_precision"]),
        "SD at the margin": (YES, {"sd_factor": 1 + MARGINS.precision}, ["optimal_precision"]),
        "weight at the margin": (YES, {"weight_offset": MARGINS.weight}, ["optimal_weight"]),
    }
    for case, (false, changes, asked) in cases.items():
        own, found = cohorts_of(**changes)
        means = {name: mean_estimate(x) for name, x in found.items()}
        ratios = means["log_sd_over_better"], means["log_sd_over_optimum"], MARGINS
        weights = means["weight_excess"], means[_readings("weight_excess", means)[-1]], MARGINS
        for question in asked:
            answer = getattr(questions, question)(*(weights if "weight" in question else ratios))
            measure = questions.MEASURE_OF[question]
            rates = _rates(
                answer == false,
                [means[name] for name in _readings(measure, means)],
                truth_of(own, rng)[measure],
            )
            yield {"question": question, "truth": case} | rates


def _pair(
    first: Experiment, second: Experiment, within: bool, cohorts: int, rng: np.random.Generator
) -> tuple[Measures, Measures]:
    """Within people, the second group has the first one's first members."""
    seed = int(rng.integers(2**32)) if within else None
    return simulate(first, cohorts, rng, seed), simulate(second, cohorts, rng, seed)


def _of_contrasts(
    first: Experiment, second: Experiment, cohorts: int, rng: np.random.Generator
) -> Iterator[Row]:
    for varies in ("between", "within"):
        groups = _pair(first, second, varies == "within", cohorts, rng)
        a, b = (scores(own, have_unequal_counts(groups)) for own in groups)
        n = groups[1].shift.shape[-1]
        tests = {
            m: welch(a[m], b[m]) if varies == "between" else paired(a[m][:, :n], b[m]) for m in a
        }
        for measure in (name for name in a if not name.endswith("otherwise")):
            false = np.all([tests[name].p_value < ALPHA for name in _readings(measure, a)], 0)
            row = {"question": f"contrast, {varies}", "truth": f"equal {measure}"}
            yield row | {"false_findings": false.mean(), "coverage": 1 - false.mean()}


def _of_the_pooled_pull(
    first: Mapping[str, Any], second: Mapping[str, Any], cohorts: int, rng: np.random.Generator
) -> Iterator[Row]:
    """Cue A is the worse one in the second group, as after a manipulation within people."""
    for r in (0, EFFECT_OF_INTEREST):
        designs = _design(**first, r=r), _design(**{**second, "sd_cue_a": 0.8}, r=r)
        fits = []
        for _ in range(max(cohorts // 250, 1)):
            groups = _pair(*designs, True, min(cohorts, 250), rng)
            members = [Member(own, np.arange(own.shift.shape[-1]), 1) for own in groups]
            fits.append(pd.DataFrame(evidence(members).fit()))
        fit = pd.concat(fits)
        row = {"question": "pooled pull", "truth": f"r = {r}"}
        row |= {"power" if r else "false_findings": np.mean(fit.p_value < ALPHA)}
        yield row | {"coverage": np.mean((fit.r_low <= r) & (r <= fit.r_high))}


def validate_answers(
    seed: int, cohorts: int = COHORTS, scenarios: Mapping[str, Scenario] = SCENARIOS
) -> pd.DataFrame:
    def rates(name: str, trials: int, rng: np.random.Generator) -> list[Row]:
        first = {"trials": trials, **scenarios[name].both}
        second = first | dict(scenarios[name].second)
        return [
            *of_answers(partial(_cohorts, first, cohorts, rng), rng),
            *_of_contrasts(_design(**first), _design(**second), cohorts, rng),
            *_of_the_pooled_pull(first, second, cohorts, rng),
        ]

    return judged(rates, product(scenarios, TRIALS), cohorts, partial(generator, seed, "answers"))


def judged(
    rates: Callable[[str, int, np.random.Generator], Iterable[Row]],
    cases: Iterable[tuple[str, int]],
    cohorts: int,
    generator_of: Callable[[str, str], np.random.Generator],
) -> pd.DataFrame:
    """The `rates` of each scenario and number of trials, and whether they are within the limits."""

    def rows(case: tuple[str, int]) -> list[Row]:
        name, trials = case
        found = rates(name, trials, generator_of(name, str(trials)))
        return [{"scenario": name, "trials": trials, "cohorts": cohorts} | row for row in found]

    table = pd.DataFrame(chain(*side_by_side(rows, cases, "scenarios")))
    return table.assign(
        within_limits=~(table.false_findings > MOST_FALSE_POSITIVES)
        & (table.coverage >= LEAST_COVERAGE)
    )
