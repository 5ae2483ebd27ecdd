"""Simulated cohorts, with the measures that real ones get in estimates.csv."""

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.fusion import fuse_pair, optimal_weight
from bayesnav.cue_combination.answers.scores import log_sd_ratios, sds, weight_excess
from bayesnav.cue_combination.calibration.cohorts import Experiment
from bayesnav.cue_combination.calibration.measures import Measures, measure
from bayesnav.cue_combination.conditions import CONDITIONS, CONFLICT, CUE_A, CUE_B
from bayesnav.cue_combination.settings import Navigators
from bayesnav.cue_combination.simulate import draw_variances, weight_of


def scores(measures: Measures, counts_differ: bool = False) -> dict[str, Array]:
    variances, (better, optimum) = np.exp(measures.log_variance), log_sd_ratios(measures)
    found = {
        f"sd_{name}": own
        for name, own in zip(CONDITIONS, sds(variances, measures, counts_differ), strict=True)
    }
    found |= {"log_sd_over_better": better.value, "log_sd_over_optimum": optimum.value}
    found["weight_optimal"] = optimal_weight(variances[CUE_A], variances[CUE_B])
    if CONFLICT in measures.double:
        found["weight_signed"] = measures.weight
        found["weight_signed_otherwise"] = measures.otherwise.weight
        found["weight_excess"] = weight_excess(measures).value
        found["weight_excess_otherwise"] = weight_excess(measures.otherwise).value
    return found


def simulate(
    experiment: Experiment, cohorts: int, rng: np.random.Generator, people: int | None = None
) -> Measures:
    """Experiments with the same seed in `people` have the same people, as far as they go."""
    if people is not None:
        shape = experiment.design.cells.shape[0], cohorts
        draws = np.random.default_rng(people).standard_normal((*shape, 2)).T
        remaining = list(np.stack(draw_variances(experiment.navigators, draws), 1))

        def variances(count: int, _: np.random.Generator) -> tuple[Array, Array]:
            var_a, var_b = np.stack([remaining.pop() for _ in range(count)], 1)
            return var_a, var_b

        experiment = experiment._replace(variances=variances)
    summaries = experiment.summaries(cohorts, rng)
    return Measures.end_to_end([measure(experiment.design, own) for own in summaries])


def truth_of(navigators: Navigators, rng: np.random.Generator) -> dict[str, float]:
    """The population's means, from the true variances of very many people."""
    var_a, var_b = draw_variances(navigators, rng.standard_normal((2, 200_000)))
    weight, (optimal, fused) = weight_of(navigators, var_a, var_b, 0), fuse_pair(var_a, var_b)
    both = (weight**2 * var_a + (1 - weight) ** 2 * var_b) * navigators.sd_factor**2
    return {
        "log_sd_over_better": np.mean(np.log(both / np.minimum(var_a, var_b))) / 2,
        "log_sd_over_optimum": np.mean(np.log(both / fused)) / 2,
        "weight_excess": np.mean(weight - optimal),
    }
