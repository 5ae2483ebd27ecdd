"""Our value for each of the paper's claims. Its trials are not available."""

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.pointing.models import Pointer, hit_probability, hit_probability_at
from bayesnav.pointing.observers import observer_table
from bayesnav.pointing.settings import DOT_COUNTS, Task
from bayesnav.reports.folder import Folder
from bayesnav.reports.scorecard import Interval, Value

COUNTS, SHIFTS = np.array(DOT_COUNTS)[:, None], np.linspace(0, 1, 2001)


def _computed() -> dict[str, Value]:
    """Ridges are found by search, so that the formula for them does not vouch for itself."""
    task = Task()

    def ridge(hits: Array) -> Array:
        return SHIFTS[hits.argmax(-1)]

    def largest_move(surfaces: list[Array]) -> float:
        return np.abs(ridge(np.array(surfaces)) - usual).max()

    usual = ridge(hit_probability(task, SHIFTS, COUNTS))
    ours: dict[str, Value] = {
        "ridge_by_motor_noise": largest_move(
            [hit_probability(task, SHIFTS, COUNTS, motor_sd=sd) for sd in (1, 2, 4)]
        ),
        "ridge_by_distance": largest_move(
            [hit_probability_at(task, Pointer(SHIFTS), COUNTS, d) for d in (0.5, 2, 7)]
        ),
        "ridge_by_target_size": largest_move(
            [hit_probability(Task(target_radius=r), SHIFTS, COUNTS) for r in (0.65, 2.6)]
        ),
        "ridge_by_scale": largest_move(
            [hit_probability(Task(prior_sd=s, dot_sd=2 * s), SHIFTS, COUNTS) for s in (1, 4)]
        ),
    }
    table = observer_table(task, DOT_COUNTS).set_index(["observer", "n_dots"])
    shift, sd = table["shift"], table.shift_sd["estimates_spread"]
    for count in DOT_COUNTS:
        ours |= {
            f"estimated_{count}_{end}": shift["estimates_spread", count] + k * sd[count]
            for end, k in (("low", -2), ("high", 2))
        }
    directions = {
        "ridge_rise": np.diff(usual).min(),
        "estimated_excess": (shift["estimates_spread"] - shift["ideal"]).loc[:8].min(),
        "narrow_prior_excess": (shift["narrow_prior"] - shift["ideal"]).max(),
    }
    return ours | {key: Interval(value, value, value) for key, value in directions.items()}


def _illustrated(results: Folder) -> dict[str, Value]:
    aim, hits = results["aim"], results["hit_predictions"]
    totals = results["pointing_summary"].groupby("id")[["count", "n"]].sum()
    shares = results["inefficiency"].groupby("cause").removed_alone.mean()
    bins = results["pooled_noise_by_distance"].dropna()
    ours = {
        f"efficiency_{count}": values.mean() for count, values in aim.groupby("n_dots").efficiency
    }
    return ours | {
        "inefficient_cases": totals["count"]["inefficient_cases"],
        "ideal_participants": (totals.n - totals["count"]).get("differ_from/ideal", np.nan),
        "least_line_r2": aim.line_r2.min(),
        "anisotropic": totals["count"]["anisotropic/motor"],
        "aim_noise_rise": bins.sd_aim.corr(bins.distance),
        "hits_correlation": hits.hit_rate.corr(hits.predicted),
        "motor_share": shares.get("motor", np.nan),
        "learners": totals["count"]["learners"],
    }


def our_values(simulated: list[Folder]) -> dict[str, Value]:
    """Keyed as in published.csv."""
    ours = _computed()
    for results in simulated:
        ours |= _illustrated(results)
    return {f"pointing/{key}": value for key, value in ours.items()}
