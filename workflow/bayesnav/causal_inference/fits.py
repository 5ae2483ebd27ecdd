"""Each participant's maximum-likelihood fit of each model."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from bayesnav.causal_inference.columns import levels_of
from bayesnav.causal_inference.models import MODELS
from bayesnav.causal_inference.observer import Parameters, Trials, buttons_of
from bayesnav.causal_inference.settings import CausalInference
from bayesnav.core.arrays import Array
from bayesnav.core.bounds import NOT_IDENTIFIED, estimate_columns, flag_of
from bayesnav.core.comparisons import Row
from bayesnav.core.likelihood import Fit, best_of, intervals, maximise
from bayesnav.core.progress import progress
from bayesnav.core.tables import from_rows

DRAWS = 40  # simulated responses to each trial, for the predictive checks
SURE = 7  # the bound on the log odds of p_common
OPEN = 4.6  # an SD whose interval spans this much in logs, a factor of 100, is not identified
COLUMNS = "group participant model log_likelihood p_common sd_cue_a sd_cue_b sd_prior"


def infers(model: str) -> bool:
    return MODELS[model].p_common is None


def parameters(values: Array) -> Parameters:
    """The search runs on log odds, logs, and a variance for the motor noise, which may be 0."""
    odds, lapse, motor, mean = values[:4]
    sds = np.exp(values[4:])
    return Parameters(expit(odds), lapse, np.sqrt(motor), mean, sds[0], sds[1], sds[2:])


def level_columns(levels: int) -> list[str]:
    return ["sd_cue_a", *(f"sd_cue_a_{level}" for level in range(2, levels + 1))]


def _search_space(trials: Trials, levels: int, dataset: CausalInference) -> tuple[Array, Array]:
    """A start and bounds, in the data's own scale."""
    own, _, response = trials.values.T
    size, middle = np.nanstd(trials.values), float(np.nanmean(trials.values[:, :2]))
    # Responses on a coarse scale carry their rounding as noise, or the density could grow without
    # end.
    rounding = np.diff(np.unique(response)).min() ** 2 / 12 * (len(trials.buttons) == 2)
    errors = pd.Series(np.abs(response - own)).groupby(trials.senses[:, 0]).median() * 1.5
    sds = errors.reindex(range(levels + 1), fill_value=size / 4).clip(size / 50, size)
    ranges: list[Array | tuple[float, ...]] = [
        (0, -SURE, SURE),
        (0.01, 0, 0.5) if dataset.lapse is None else (dataset.lapse,) * 3,
        (sds.min() ** 2 / 4, rounding, size**2 + rounding)
        if dataset.sd_motor is None
        else (dataset.sd_motor**2 + rounding,) * 3,
        (middle, middle - 5 * size, middle + 5 * size)
        if dataset.mean_prior is None
        else (dataset.mean_prior,) * 3,
        np.log(size * np.array([1.5, 0.02, 50])),
        *(np.log([sd, size / 500, size * 20]) for sd in sds),
    ]
    start, *bounds = np.array(ranges).T
    return start, np.array(bounds)


def _columns(values: Array, limits: Array, bounds: Array, model: str) -> Row:
    def named(searched: Array) -> Row:
        given = parameters(searched)
        levels = dict(zip(level_columns(len(given.sd_cue_a)), given.sd_cue_a, strict=True))
        fixed = {} if infers(model) else {"p_common": MODELS[model].p_common}
        return given._asdict() | levels | fixed

    best, low, high, lowest, highest = map(named, (values, *limits, *bounds))
    flags = {
        name: flag_of(best[name], (low[name], high[name]), (lowest[name], highest[name]))
        for name in best
    }
    row: Row = {}
    for name in best:
        if name.startswith(("sd_cue", "sd_prior")) and np.log(high[name] / low[name]) > OPEN:
            flags[name] = NOT_IDENTIFIED
        if name == "p_common" and low[name] < 0.01 and high[name] > 0.99:
            flags[name] = NOT_IDENTIFIED
        row |= estimate_columns(name, best[name], (low[name], high[name]), flags[name])
    unknown = (name for name, flag in flags.items() if flag == NOT_IDENTIFIED)
    return row | {"not_identified": " ".join(unknown)}


def fit_participant(
    trials: Trials, levels: int, dataset: CausalInference
) -> Iterator[tuple[str, Row, Parameters]]:
    """Fusion and segregation are quick, and the better is a start for the others."""
    start, bounds = _search_space(trials, levels, dataset)
    fixed = bounds.copy()
    fixed[:, 0] = 0
    remembering = trials.for_search()

    def log_densities(model: str, values: Array) -> Array:
        return remembering(model, parameters(values))

    fits: dict[str, Fit] = {}
    for model in ("fusion", "segregation"):
        fits[model] = maximise(partial(log_densities, model), start, fixed)
    nested = best_of(fits.values())
    extreme = np.array([SURE if nested is fits["fusion"] else -SURE, *nested.values[1:]])
    for model in sorted(set(dataset.models), key=list(MODELS).index):
        own, space = partial(log_densities, model), bounds if infers(model) else fixed
        if model not in fits:
            starts = [
                np.array([logit(p), *base[1:]])
                for p in (0.1, 0.5, 0.9)
                for base in (start, nested.values)
            ]
            starts += [fit.values for name, fit in fits.items() if infers(name)]
            fits[model] = maximise(own, max(starts, key=lambda values: own(values).sum()), space)
            if fits[model].log_likelihood < nested.log_likelihood:
                fits[model] = best_of([fits[model], maximise(own, extreme, space)])
        unused = (~fits[model].scores[5:].any(1)).sum()  # SDs of cues that no response draws on
        fit = fits[model]._replace(parameters=fits[model].parameters - int(unused))
        row = {"log_likelihood": fit.log_likelihood, "log_evidence": fit.log_evidence}
        row |= {
            "parameters": fit.parameters,
            "trials": len(trials.values),
            "converged": fit.converged,
        }
        row |= _columns(fit.values, intervals(own, fit, space), space, model)
        yield model, row, parameters(fit.values)


def fit_models(
    trials: pd.DataFrame, dataset: CausalInference, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each participant and model; and each trial's predicted means and SDs."""
    rows, predictions, levels = [], [], levels_of(trials)
    people = trials[trials.excluded == ""].groupby(["group", "participant"], sort=False)
    buttons = buttons_of(trials.response[trials.excluded == ""])
    with progress(len(people), "participants") as bar:
        for (group, participant), own in people:
            design = Trials.of(own, levels, buttons)
            predicted: dict[str, Array] = {}
            for model, row, best in fit_participant(design, len(levels), dataset):
                rows.append({"group": group, "participant": participant, "model": model} | row)
                draws = [design.simulate(model, best._replace(lapse=0), rng) for _ in range(DRAWS)]
                predicted |= {
                    f"mean_{model}": np.mean(draws, 0),
                    f"sd_{model}": np.std(draws, 0, ddof=1),
                }
            predictions.append(own.assign(**predicted))
            bar.update()
    return from_rows(rows, COLUMNS.split()), pd.concat(predictions)
