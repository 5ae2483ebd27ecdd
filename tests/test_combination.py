"""Navigators who follow a benchmark exactly must be found to match it."""

import numpy as np
import pytest

from bayesnav.core.arrays import generator
from bayesnav.cue_combination.calibration.combination import log_sd_ratios
from bayesnav.cue_combination.calibration.measures import measure
from bayesnav.cue_combination.calibration.validation import CONFLICT_SIZE, experiment
from bayesnav.cue_combination.conditions import COMBINED, CONFLICT, CUE_A, CUE_B
from bayesnav.cue_combination.summaries import find_outliers, summarise


def responses(strategy, design, sd, rng):
    noise = rng.normal(size=(2, len(design.pool), 2)).view(complex)[..., 0] / np.sqrt(2)
    a, b = noise * sd[:, design.participant] + [design.conflict, 0 * design.conflict]
    optimal = (sd[1] ** 2 / (sd**2).sum(0))[design.participant]
    weight = {
        "optimal": optimal,
        "better_cue": optimal > 0.5,
        "alternation": rng.random(len(a)) < optimal,
    }[strategy]
    return np.select(
        [design.condition == CUE_A, design.condition == CUE_B],
        [a, b],
        weight * a + (1 - weight) * b,
    )


@pytest.mark.parametrize("strategy", ["better_cue", "optimal", "alternation"])
@pytest.mark.parametrize(("trials", "sd_b"), [(10, 0.4), (10, 0.6), (40, 0.6)])
def test_a_true_benchmark_is_met_without_bias(strategy, trials, sd_b):
    design, rng = experiment(trials, 0, participants=20).design, generator(0)
    cohorts = []
    for _ in range(200):
        sd = rng.lognormal(np.log([[0.4], [sd_b]]), 0.3, (2, 20))
        error = responses(strategy, design, sd, rng)
        summary = summarise(design, error, ~find_outliers(design, error, 3), "n - pools")
        cohorts.append(measure(design, summary))
    for condition, gap in ((COMBINED, 0), (CONFLICT, CONFLICT_SIZE)):
        ratios = [
            next(rest for name, *rest in log_sd_ratios(cohort, condition, gap) if name == strategy)
            for cohort in cohorts
        ]
        assert abs(np.mean([group.value for _, group in ratios])) < 0.03
        assert np.mean([group.p_value < 0.05 for _, group in ratios]) <= 0.1
        assert np.mean([people.p_value < 0.05 for people, _ in ratios]) <= 0.075
