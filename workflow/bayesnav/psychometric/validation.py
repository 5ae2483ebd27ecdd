"""How often the answers from choices are false, on cohorts whose truth is known."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, generator
from bayesnav.core.progress import progress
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
    rows = []
    with progress(len(SCENARIOS) * len(TRIALS), "scenarios") as bar:
        for (name, lapse), trials in product(SCENARIOS.items(), TRIALS):
            rng = generator(seed, "choices", name, str(trials))
            cohorts_of = partial(_cohorts, trials, lapse, cohorts, rng)
            rows += [
                {"scenario": name, "trials": trials, "cohorts": cohorts} | row
                for row in of_answers(cohorts_of, rng)
            ]
            bar.update()
    return judged(pd.DataFrame(rows))
