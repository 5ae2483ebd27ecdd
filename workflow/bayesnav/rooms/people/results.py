"""All of a design's tables."""

import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError
from bayesnav.rooms.conditions import refuse_a_coarse_grid
from bayesnav.rooms.people import fits
from bayesnav.rooms.people.fits import HABITS
from bayesnav.rooms.people.measures import side_by_side
from bayesnav.rooms.people.models import MODELS, Habits
from bayesnav.rooms.people.names import FEWEST_PEOPLE, OBSERVER
from bayesnav.rooms.people.predictions import observers_of, predictions, with_people
from bayesnav.rooms.people.surface import Runs, settings_at
from bayesnav.rooms.settings import Design, Experiment

PREDICTED = ["person", "group", "participant", "room", *Design.NUMBERS]


def run_design(experiment: Experiment, trials: pd.DataFrame, seed: int) -> dict[str, pd.DataFrame]:
    trials, rng = with_people(trials), generator(seed, "design")
    has_responses = trials.response_x.notna().all()
    tables = {
        "observer_fit": pd.DataFrame(columns=["parameter"]),
        "rivals": pd.DataFrame(columns=["model"]),
    }
    if is_fitted := has_responses and trials.person.nunique() >= FEWEST_PEOPLE:
        runs, blocks = Runs.of(experiment, trials, rng), fits.blocks_of(experiment, trials)
        found = {name: fits.validated(name, blocks, runs) for name in (OBSERVER, *MODELS)}
        values = found[OBSERVER].fit.values
        experiment = experiment.with_observer(**settings_at(experiment, values[HABITS:]))
    elif experiment.fit:
        raise InputError(f"`fit` needs the responses of {FEWEST_PEOPLE} people or more.")
    observers = observers_of(experiment)
    for observer in observers.values():
        refuse_a_coarse_grid(experiment, observer)
    predicted = predictions(experiment, observers, trials, rng)
    if is_fitted:
        # The first of the observer's runs is as large as the experiment, and its truth is known.
        simulated = fits.as_people_would(
            experiment, predicted[: len(trials)], Habits(*values[:HABITS]), rng
        )
        recovered = fits.parameters(
            experiment, fits.validated(OBSERVER, simulated, runs), "recovered"
        )
        tables["observer_fit"] = fits.parameters(experiment, found[OBSERVER], "value").merge(
            recovered
        )
        tables["rivals"] = fits.rivals(found)
    people = {"people": trials} if has_responses else {}
    return tables | {
        "predictions": predicted[PREDICTED],
        "side_by_side": side_by_side(experiment, **people, observer=predicted),
    }
