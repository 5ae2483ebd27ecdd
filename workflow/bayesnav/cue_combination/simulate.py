"""Simulated navigators, who follow Appendix D's process, with the flaws of real data on request."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.circular import unit
from bayesnav.core.fusion import fuse_pair, fused_variance, optimal_weight
from bayesnav.core.settings import as_list
from bayesnav.cue_combination.conditions import COMBINED, CONDITIONS
from bayesnav.cue_combination.frames import in_target_frame, path_to_target, toward_prior
from bayesnav.cue_combination.models import bayes_action, midpoint_variance
from bayesnav.cue_combination.settings import Conflict, CueCombination, Navigators, Simulation
from bayesnav.cue_combination.strategies import Navigator
from bayesnav.cue_combination.summaries import Design, positions
from bayesnav.ingest.screening import simulated_ids


def draw_variances(
    navigators: Navigators, normals: Array, sd_spread: Array | None = None
) -> tuple[Array, Array]:
    """Each person's true single-cue variances, from a standard normal draw for each cue.

    SDs are log-normal about the population's.
    """
    spread = np.exp(normals * (navigators.sd_spread if sd_spread is None else sd_spread))
    return (navigators.sd_cue_a * spread[0]) ** 2, (navigators.sd_cue_b * spread[1]) ** 2


def weight_of(navigators: Navigators, var_a: Array, var_b: Array, preference: Numbers) -> Array:
    """On cue A, before any pull."""
    if navigators.better_cue_alone:
        return 1.0 * (var_a < var_b)
    weight = fuse_pair(var_a, var_b * np.exp(preference), navigators.cue_correlation)[0]
    return weight + navigators.weight_offset


def _double_cue_variance(
    var_a: Array, var_b: Array, weight: Array, navigators: Navigators
) -> Array:
    """Eq. D4 on one axis, for any weight. The loss weight's own noise is left to the caller."""
    r, shared = navigators.r, navigators.cue_correlation * np.sqrt(var_a * var_b)
    posterior = weight**2 * var_a + (1 - weight) ** 2 * var_b + 2 * weight * (1 - weight) * shared
    covariance = (
        0 if navigators.resampling else (weight * var_a + (1 - weight) * var_b + shared) / 2
    )
    midpoint = midpoint_variance(var_a, var_b) + shared / 2
    return (1 - r) ** 2 * posterior + r**2 * midpoint + 2 * r * (1 - r) * covariance


def _biases(navigators: Navigators, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Participant × condition. A cohort-wide part and a personal one, of equal size."""

    def draw(*size: int) -> Array:
        return rng.standard_normal((*size, 2)).view(complex)[..., 0] / np.sqrt(2)

    bias = navigators.bias * (draw(*shape[:-1], 1, 3) + draw(*shape, 3)) / np.sqrt(2)
    conflict = bias[..., COMBINED] + navigators.conflict_bias * draw(*shape)
    return np.concatenate([bias, conflict[..., None]], -1)


def _with_gain(error: Array, design: Design, walked: Array, compression: float) -> Array:
    """The goal's direction (in 1-D, its position) is compressed, and a share of the way walked."""
    goal = design.distance + error
    if design.planar:
        goal = goal * np.exp(-1j * compression * (np.angle(goal) + design.place / design.distance))
    else:
        goal = goal - compression * (error + design.place)
    return walked * goal - design.distance


def simulate_errors(
    design: Design,
    variances: tuple[Array, Array],
    navigators: Navigators,
    rng: np.random.Generator,
) -> Array:
    """Each trial's error. Axes before the variances' last are a batch of cohorts.

    Every step of the process is linear and Gaussian, so one draw a trial and axis gives it exactly.
    """
    var_a, var_b = variances
    r, shape, planar = navigators.r, var_a.shape, design.planar
    preference = rng.normal(navigators.preference, navigators.preference_spread, shape)
    weight = weight_of(navigators, var_a, var_b, preference)
    loss_noise = r * (1 - r) * fused_variance(var_a, var_b)  # r²c², by Eq. D6

    def noise(share_a: float, share_b: float, share_loss: float) -> Array:
        a, b = share_a * var_a, share_b * var_b
        both = _double_cue_variance(a, b, weight, navigators) + share_loss * loss_noise
        both = both * navigators.sd_factor**2
        sd = design.cells.to_trials(np.sqrt(np.stack([a, b, both, both], -1)))
        return sd * rng.standard_normal(sd.shape)

    error = np.zeros((*shape[:-1], len(design.pool)), complex)
    if planar:
        along_a = navigators.elongation_cue_a
        along_b = navigators.elongation_cue_b
        error.real = noise(along_a, along_b, 0.5)
        error.imag = noise(1 - along_a, 1 - along_b, 0.5)
        error *= design.conflict_axis
    else:
        error.real = noise(1, 1, 1)
    error += np.take(bayes_action(weight, 0.5, r), design.participant, -1) * design.conflict
    if navigators.walked != 1 or navigators.walked_spread or navigators.compression:
        walked = rng.lognormal(np.log(navigators.walked), navigators.walked_spread, shape)
        error = _with_gain(error, design, walked[..., design.participant], navigators.compression)
    if navigators.bias or navigators.conflict_bias:
        error += design.cells.to_trials(_biases(navigators, shape, rng)) * np.sqrt(
            1 if planar else 2
        )
    if navigators.wild:
        wild = rng.random(error.shape) < navigators.wild
        sd = navigators.wild_sd / np.sqrt(2 if planar else 1)
        error[wild] = rng.normal(0, sd, (np.count_nonzero(wild), 2)).view(complex)[:, 0]
        error[wild] += navigators.wild_offset
    return error if planar else error.real + 0j


def conflict_of_size(size: float, distance: float, planar: bool) -> Conflict:
    """The conflict that moves cue A by `size`, at a target `distance` from the start."""
    if not planar:
        return Conflict(shift=size)
    return Conflict(rotation=np.degrees(2 * np.arcsin(size / distance / 2)))


def planned_trials(simulation: Simulation, conflict: Conflict) -> pd.DataFrame:
    """A balanced design whose responses are all on target: 1-D for a shift, otherwise 2-D."""
    people = simulated_ids(simulation.participants)
    pools = np.sort(np.arange(simulation.trials) % simulation.pools) + 1
    sizes = [0.0, 0.0, 0.0, *as_list(conflict.move)]
    who, cell, pool = (
        a.ravel() for a in np.meshgrid(people, range(len(sizes)), pools, indexing="ij")
    )
    trials = pd.DataFrame(
        {"group": "all", "participant": who, "condition": np.take(CONDITIONS, cell, mode="clip")}
    )
    trials = trials.assign(pool=pool.astype(str), conflict_size=np.take(sizes, cell))
    place = simulation.target_range * (np.arange(len(trials)) % simulation.trials % 5 - 2) / 4
    if conflict.shift:
        target = simulation.distance + place
        return in_target_frame(trials.assign(target=target, response=target), conflict)
    x, y = simulation.distance * unit(place).real, simulation.distance * unit(place).imag
    trials = trials.assign(target_x=x, target_y=y + 0.0, response_x=x, response_y=y + 0.0)
    return in_target_frame(trials, conflict)


def simulate_trials(
    simulation: Simulation, conflict: Conflict | None, rng: np.random.Generator
) -> pd.DataFrame:
    """The same table that a real file becomes."""
    conflict = conflict or Conflict(rotation=-15)
    trials = planned_trials(simulation, conflict)
    variances = draw_variances(simulation, rng.standard_normal((2, simulation.participants)))
    design = Design.of(trials)
    weight = weight_of(simulation, *variances, simulation.preference)
    fused = fuse_pair(*variances, simulation.cue_correlation)[1]
    error = simulate_errors(design, variances, simulation, rng)
    trials["true_variance"] = design.cells.to_trials(np.stack([*variances, fused, fused], -1))
    trials["true_weight"] = np.take(bayes_action(weight, 0.5, simulation.r), design.participant, 0)
    if conflict.shift:
        trials["response"] += error.real
    else:
        error = error * np.exp(1j * np.angle(path_to_target(trials)))
        trials[["response_x", "response_y"]] += np.column_stack([error.real, error.imag])
    return in_target_frame(trials, conflict)


def _by_strategy(
    simulation: Simulation, conflict: Conflict, circular: bool, rng: np.random.Generator
) -> Iterator[pd.DataFrame]:
    for strategy in dict.fromkeys(simulation.strategy):
        favours_a = (simulation.favoured == "cue_a") != (strategy == "causal_inference")
        for _, trials in planned_trials(simulation, conflict).groupby("participant"):
            sd_a, sd_b = np.sqrt(draw_variances(simulation, rng.standard_normal(2)))
            navigator = Navigator(
                strategy, sd_a, sd_b, circular, favours_a, switch=simulation.switch
            )
            alone = rng.normal(0, np.where(trials.condition == "cue_a", sd_a, sd_b))
            both = navigator.respond(trials.conflict_size.to_numpy(), rng)
            error = np.where(trials.condition.isin(["cue_a", "cue_b"]), alone, both)
            yield trials.assign(group=strategy, response=trials.target + error)


def _with_prior(
    trials: pd.DataFrame, dataset: CueCombination, rng: np.random.Generator
) -> pd.DataFrame:
    """Draw the targets from the prior, and let the navigators who use it lean toward its mean."""
    assert dataset.prior and dataset.simulate
    prior, planar = dataset.prior, "target" not in trials
    toward_prior(trials, dataset)  # refuses a mean of the wrong shape
    draws = rng.standard_normal((len(trials), 2)) @ (
        [0.5**0.5, 1j * 0.5**0.5] if planar else [1, 0]
    )
    target = complex(*np.atleast_1d(prior.mean)) + prior.sd * draws
    error = positions(trials, "error")
    if planar:
        moved = np.abs(target) / dataset.simulate.distance - 1
        error = (
            (error + moved * positions(trials, "conflict") * trials.true_weight)
            * target
            / np.abs(target)
        )
    applies = bool(prior.in_single_cue_trials) | trials.condition.isin(["combined", "conflict"])
    weight = (
        dataset.simulate.uses_prior * applies * optimal_weight(prior.sd**2, trials.true_variance)
    )
    response = np.asarray(target + (1 - weight) * error - weight * prior.sd * draws)
    if not planar:
        return trials.assign(target=target.real, response=response.real)
    return trials.assign(
        target_x=target.real,
        target_y=target.imag,
        response_x=response.real,
        response_y=response.imag,
    )


def simulate_dataset(dataset: CueCombination, rng: np.random.Generator) -> pd.DataFrame:
    simulation = dataset.simulate or Simulation()
    correlation = simulation.cue_correlation or dataset.cue_correlation or 0.0
    simulation = simulation.model_copy(update={"cue_correlation": correlation})
    conflict = dataset.conflict or Conflict(rotation=-15)
    if simulation.strategy:
        trials = pd.concat(
            _by_strategy(simulation, conflict, bool(dataset.circular), rng), ignore_index=True
        )
    else:
        trials = simulate_trials(simulation, conflict, rng)
        trials = _with_prior(trials, dataset, rng) if dataset.prior else trials
    if dataset.circular:
        trials[["target", "response"]] %= 360
    return in_target_frame(trials, conflict, bool(dataset.circular))
