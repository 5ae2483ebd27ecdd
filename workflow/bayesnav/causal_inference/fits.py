"""Each participant's maximum-likelihood fit of each model."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, product

import numpy as np
import pandas as pd

from bayesnav.causal_inference.columns import levels_of
from bayesnav.causal_inference.models import MODELS
from bayesnav.causal_inference.observer import PLACE, Parameters, Trials, buttons_of
from bayesnav.causal_inference.search import (
    EXTRAS,
    STEMS,
    Fits,
    Search,
    infers,
    parameters,
    unused_threshold,
)
from bayesnav.causal_inference.settings import CUES, CausalInference
from bayesnav.core.arrays import Array
from bayesnav.core.bounds import NOT_IDENTIFIED, estimate_columns, flag_of
from bayesnav.core.comparisons import Row
from bayesnav.core.likelihood import intervals
from bayesnav.core.parallel import side_by_side
from bayesnav.core.statistics import mean_columns
from bayesnav.core.tables import from_rows

DRAWS = 40  # simulated responses to each trial, for the predictive checks
OPEN = 4.6  # an SD whose interval spans this much in logs, a factor of 100, is not identified
COLUMNS = "group participant model log_likelihood p_common sd_cue_a sd_cue_b sd_prior"


def level_columns(levels: int) -> list[str]:
    return ["sd_cue_a", *(f"sd_cue_a_{level}" for level in range(2, levels + 1))]


def _columns(
    values: Array, limits: Array, bounds: Array, model: str, extras: frozenset[str]
) -> Row:
    absent = (stem for name in EXTRAS.keys() - extras for stem in STEMS[name])
    unused = (unused_threshold(model), *absent)

    def named(searched: Array) -> Row:
        given = parameters(searched)
        levels = dict(zip(level_columns(len(given.sd_cue_a)), given.sd_cue_a, strict=True))
        fixed = {} if infers(model) else {"p_common": MODELS[model].p_common}
        every = given._asdict() | levels | fixed
        return {name: value for name, value in every.items() if not name.startswith(unused)}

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
    search: Search, dataset: CausalInference, extras: frozenset[str] = frozenset()
) -> Iterator[tuple[str, Row, Parameters]]:
    for model in sorted(set(dataset.models), key=list(MODELS).index):
        fit, bounds = search.fit(model, extras), search.bounds(model, extras)
        row = {"log_likelihood": fit.log_likelihood, "log_evidence": fit.log_evidence}
        row |= {
            "parameters": fit.parameters,
            "trials": fit.scores.shape[1],
            "converged": fit.converged,
        }
        limits = intervals(partial(search.log_densities, model), fit, bounds)
        yield (
            model,
            row | _columns(fit.values, limits, bounds, model, extras),
            parameters(fit.values),
        )


def _candidates(dataset: CausalInference) -> list[frozenset[str]]:
    stated = (getattr(dataset, name) for name in EXTRAS)
    options = product(*([False, True] if given is None else [given] for given in stated))
    return [frozenset(compress(EXTRAS, option)) for option in options]


def choose_extras(
    searches: Sequence[Callable[[], Search]], dataset: CausalInference
) -> tuple[frozenset[str], pd.DataFrame, list[Fits]]:
    """The set with the most evidence over all people, under the first of the models. `gain` is
    what each adds to a person's log evidence, with the other as it was chosen.
    """
    sets, model = _candidates(dataset), min(dataset.models, key=list(MODELS).index)

    def fits_of(new_search: Callable[[], Search]) -> Fits:
        search = new_search()
        for own in sets:
            search.fit(model, own)
        return search.fits

    fits = side_by_side(fits_of, searches, "participants' assumptions")
    evidence = {own: [fit[model, own].log_evidence for fit in fits] for own in sets}
    best, rows = max(sets, key=lambda own: sum(evidence[own])), []
    for name in EXTRAS:
        row: Row = {"assumption": name, "used": name in best}
        if getattr(dataset, name) is None:
            gains = np.subtract(evidence[best | {name}], evidence[best - {name}])
            row |= mean_columns(gains, "gain")
        rows.append(row)
    return best, from_rows(rows, ["assumption", "used", "gain", "gain_low", "gain_high"]), fits


def _predicted(
    design: Trials, model: str, given: Parameters, rng: np.random.Generator
) -> dict[str, Array]:
    """Each trial's mean response, and its SD without lapses."""
    repeated = design.taken(np.tile(np.arange(len(design.tasks)), DRAWS))
    draws = repeated.simulate(model, given._replace(lapse=0), rng).reshape(DRAWS, -1)
    guess = np.where(design.tasks == PLACE, np.mean(design.limits), 0.5)
    mean = (1 - given.lapse) * np.mean(draws, 0) + given.lapse * guess
    return {f"mean_{model}": mean, f"sd_{model}": np.std(draws, 0, ddof=1)}


def fit_models(
    trials: pd.DataFrame, dataset: CausalInference, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """A row for each participant and model; each trial's predictions; and the assumptions."""
    levels, kept = levels_of(trials), trials[trials.excluded == ""]
    people = list(kept.groupby(["group", "participant"], sort=False))
    buttons = buttons_of(kept.response[kept.report.isin(CUES)])
    designs = [Trials.of(own, levels, buttons) for _, own in people]
    searches = [partial(Search, design, len(levels), dataset) for design in designs]
    extras, assumptions, fits = choose_extras(searches, dataset)
    generators = rng.spawn(len(people))

    def analysed(person: int) -> tuple[list[Row], pd.DataFrame]:
        ((group, participant), own), rows, predicted = people[person], [], dict[str, Array]()
        for model, row, best in fit_participant(searches[person](fits[person]), dataset, extras):
            rows.append({"group": group, "participant": participant, "model": model} | row)
            predicted |= _predicted(designs[person], model, best, generators[person])
        return rows, own.assign(**predicted)

    rows, predictions = zip(
        *side_by_side(analysed, range(len(people)), "participants"), strict=True
    )
    return from_rows(chain(*rows), COLUMNS.split()), pd.concat(predictions), assumptions
