"""How often the answers from choices are false, on cohorts whose truth is known."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, generator
from bayesnav.core.comparisons import Row
from bayesnav.cue_combination.answers.validation import judged, of_answers
from bayesnav.cue_combination.settings import Navigators
from bayesnav.psychometric.cohorts import Choices, scores

COHORTS, PEOPLE, TRIALS = 1000, 12, (60, 300)
SCENARIOS = {"No lapses": 0.0, "5% lapses": 0.05}


def _cohorts(
    trials: int, lapse: float, cohorts: int, rng: np.random.Generator, **changes: Any
) -> tuple[Navigators, dict[str, Array]]:
    navigators = Navigators(sd_cue_a=2, sd_cue_b=3, sd_spread=0.25, **changes)
    design = Choices(navigators, PEOPLE, trials, conflict=2, lapse=lapse)
    return navigators, scores(design.simulate(cohorts, rng))


def validate_choices(seed: int, cohorts: int = COHORTS) -> pd.DataFrame:
    def rates(name: str, trials: int, rng: np.random.Generator) -> Iterable[Row]:
        return of_answers(partial(_cohorts, trials, SCENARIOS[name], cohorts, rng), rng)

    return judged(rates, product(SCENARIOS, TRIALS), cohorts, partial(generator, seed, "choices"))
