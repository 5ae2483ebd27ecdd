"""How often a model is singled out, in cohorts whose true model is known."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from bayesnav.core.parallel import side_by_side
from bayesnav.core.progress import progress
from bayesnav.core.selection import SURE, random_effects
from bayesnav.magnitude.comparison import (
    Accounts,
    Fitted,
    confusion,
    evidence,
    fit_each,
    is_told_apart,
)
from bayesnav.magnitude.likelihood import Likelihood, Person

PEOPLE, COHORTS, POOL, MOST_WRONG = 12, 100, 150, 0.05
Ranges = Sequence[tuple[float, float]]


def verdict_rates(
    design: list[Person],
    accounts: Accounts,
    typical: Mapping[str, Ranges],
    rng: np.random.Generator,
    cohorts: int = COHORTS,
    pool: int = POOL,
) -> pd.DataFrame:
    """Simulated people keep the noise and shifts of those in `design`, with 2% of wild responses.

    Cohorts are drawn from a pool of them. Each whose commonest model is wrong gets the confusion
    matrix of its own, as do the first few others, which stand for the rest.
    """
    rows, names = [], list(accounts)
    with progress(len(typical), "models") as bar:
        for truth, ranges in typical.items():
            fitted = [
                (own := Likelihood(person, accounts[truth]), own.fit().values) for person in design
            ]
            simulated = []
            for number in range(pool):
                own, values = fitted[number % len(fitted)]
                values[own.own[:, 0]], values[-1] = [rng.uniform(*ends) for ends in ranges], 0.02
                simulated.append(own.simulated(values, rng))
            fits = side_by_side(partial(fit_each, accounts=accounts), simulated, "people")
            people = list(map(Fitted, simulated, fits, strict=True))
            right: list[bool] = []
            wrong = sure = 0
            for _ in range(cohorts):
                cohort = [people[n] for n in rng.choice(pool, PEOPLE, replace=False)]
                chances = random_effects(
                    pd.DataFrame(evidence(own.fits) for own in cohort).to_numpy()
                )[1]
                is_right = (best := names[chances.argmax()]) == truth
                sure += is_right and chances.max() >= SURE
                if chances.max() >= SURE and not (is_right and len(right) >= 5):
                    clear = is_told_apart(
                        pd.DataFrame(confusion(cohort, accounts, rng)), best, accounts
                    )
                    right += [clear] if is_right else []
                    wrong += clear and not is_right
            row = {
                "model": truth,
                "cohorts": cohorts,
                "right": sure / cohorts * np.mean(right or [False]),
            }
            rows.append(
                row | {"wrong": wrong / cohorts, "within_limits": wrong / cohorts <= MOST_WRONG}
            )
            bar.update()
    return pd.DataFrame(rows).assign(simulated=True)
