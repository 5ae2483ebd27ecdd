"""Many simulated cohorts, fitted as a real one is. The planner and `validate` use them."""

from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.cue_combination.answers.scores import Score
from bayesnav.cue_combination.settings import Navigators
from bayesnav.psychometric.cues import Thresholds
from bayesnav.psychometric.curves import chance_of_right
from bayesnav.psychometric.posterior import Counts, posterior
from bayesnav.psychometric.simulate import stimuli_for, true_curves


class Choices(NamedTuple):
    """An experiment with both cues in agreement or, given a conflict, that far apart each way."""

    navigators: Navigators
    participants: int
    trials: int  # for each curve
    conflict: float
    lapse: float  # the mean

    def simulate(
        self, cohorts: int, rng: np.random.Generator, people: int | None = None
    ) -> Thresholds:
        """Experiments with the same seed in `people` have the same people."""
        own, shape = (
            rng if people is None else np.random.default_rng(people),
            (cohorts, self.participants),
        )
        normals, lapse = own.standard_normal((2, *shape)), own.uniform(0, 2 * self.lapse, shape)
        conflicts, x = np.unique([-self.conflict, self.conflict]), stimuli_for(self.navigators)
        pse, sd = (
            np.moveaxis(own, 0, -1)[..., None]
            for own in true_curves(self.navigators, normals, conflicts)
        )
        count = np.broadcast_to(
            np.bincount(np.arange(self.trials) * 3 % len(x), minlength=len(x)),
            (*pse.shape[:-1], len(x)),
        )
        right = rng.binomial(count, chance_of_right(x, pse, sd, lapse[..., None, None]))
        x_each, shown, chosen = (
            np.broadcast_to(own, right.shape).astype(float).ravel() for own in (x, count, right)
        )
        starts = np.arange(0, right.size + 1, len(x)), np.arange(0, pse.size + 1, pse.shape[2])
        found = posterior(Counts(x_each, shown, chosen, *starts), None, "normal")

        def score(summary: Array) -> Score:
            mean, variance = np.moveaxis(summary[:, :2].reshape(*shape, -1, 2), (3, 2), (0, 1))
            return Score(mean, np.sqrt(variance))

        return Thresholds.from_curves(conflicts, score(found.log_sd), score(found.pse))


def scores(thresholds: Thresholds) -> dict[str, Array]:
    return {name: own.value for name, own in (thresholds.measured() | thresholds.scores()).items()}
