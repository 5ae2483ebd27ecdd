"""People beside the observer, in sentences and tables."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.models import labels
from bayesnav.core.statistics import ALPHA, MIN_PARTICIPANTS
from bayesnav.reports import apa, page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.story import Shown
from bayesnav.reports.wording import counted, ends, listed, measured, p_value, plain
from bayesnav.rooms.people.models import MODELS
from bayesnav.rooms.people.names import (
    DEFORMED,
    FEWEST_PEOPLE,
    MEASURES,
    OBSERVER,
    PARAMETERS,
)

RIVALS = labels(MODELS)
QUESTIONS = {
    "rescaling_changed": "Did responses follow the walls that moved?",
    "rescaling_unchanged": "Did they change the opposite way along the other axis?",
    "tethering": "Were they tethered to the starting wall?",
}


def overall(results: Folder) -> pd.DataFrame:
    """Each measure of a deformation, over all deformed rooms, by measure and source."""
    table = results["side_by_side"]
    table = table[table.measure.isin(QUESTIONS)]
    table = table[table.room == DEFORMED] if DEFORMED in set(table.room) else table
    return table.set_index(["measure", "source"])


def _verdict(row: pd.Series, measure: str) -> str:
    low, high = row.estimate_low, row.estimate_high
    expected, opposite = (
        (high < 0, low > 0) if measure.endswith("unchanged") else (low > 0, high < 0)
    )
    return "Yes." if expected else "No." if opposite else "Cannot tell."


def _side_by_side(results: Folder) -> Iterator[Html]:
    table = overall(results)
    for measure in (name for name in QUESTIONS if (name, OBSERVER) in table.index):
        model = f"The observer gives {measured(table.loc[measure, OBSERVER], 'estimate')}."
        if (measure, "people") not in table.index:
            yield page.answer(f"{MEASURES[measure]}: what is predicted?", "", model)
            continue
        row = table.loc[measure, "people"]
        text = f"{MEASURES[measure].partition(',')[0]} was {measured(row, 'estimate')}. {model}"
        text += f" An interval needs {MIN_PARTICIPANTS} participants." * pd.isna(row.estimate_low)
        yield page.answer(QUESTIONS[measure], _verdict(row, measure), text)
    if table.empty:
        rows = results["side_by_side"].query("measure == 'error'")
        lines = (
            f"{plain(row.room)}, {row.source}: {measured(row, 'estimate')} m."
            for _, row in rows.iterrows()
        )
        yield page.answer("How far from the target did responses fall?", "", "") + page.bullets(
            lines
        )


def _against_the_rivals(results: Folder) -> Html:
    question, rivals = (
        "Does the observer predict people better than simple models?",
        results["rivals"][1:],
    )
    if rivals.empty:
        return page.answer(
            question, "Not tested.", f"That needs the responses of {FEWEST_PEOPLE} people."
        )
    sure, best = rivals[rivals.p_holm < ALPHA], rivals.loc[rivals.lead.idxmax()]
    ahead, behind = (
        sure.model[side].map(RIVALS).str.lower() for side in (sure.lead > 0, sure.lead < 0)
    )
    verdict = "No." if len(ahead) else "Yes." if len(behind) == len(rivals) else "Cannot tell."
    text = (
        f"For held-out people, the best of them is {RIVALS[best.model].lower()}. Its log "
        f"likelihood a person, less the observer's, is {measured(best, 'lead')}, "
        f"Holm {p_value(best.p_holm)}."
    )
    if 0 < len(behind) < len(rivals):
        text += f" The observer does beat {listed(behind)}."
    for _, row in results["observer_fit"].iterrows():
        if row.parameter in results.settings["fit"]:
            value = measured(row, "value")
            if row.value_flag:
                value = "{} (95% interval {} to {})".format(row.value_flag, *ends(row, "value")[1:])
            text += f" Its fitted {PARAMETERS[row.parameter].lower()} is {value}."
            at_limit = np.isclose(
                [row.value_low, row.value_high], results.settings["fit"][row.parameter]
            )
            if at_limit.any():
                text += " That interval ends with the range that was searched, and may go further."
    if not results["rivals"].converged.all():
        text += " Not every fit converged."
    return page.answer(question, verdict, text)


def headline(results: Folder) -> Html:
    has_people = "people" in set(results["side_by_side"].source)
    return page.joined(
        [*_side_by_side(results), _against_the_rivals(results) if has_people else ""]
    )


def sample(results: Folder) -> str:
    trials = results["trials"]
    kept = trials[trials.excluded == ""]
    people = counted(
        len(kept[["group", "participant"]].drop_duplicates()),
        "simulated " * results.simulated + "participant",
    )
    reasons = trials.excluded[trials.excluded != ""].value_counts()
    left_out = "; ".join(f"{plain(reason)} ({count})" for reason, count in reasons.items())
    return f"The design had {len(kept):,} trials of {people}." + f" Left out: {left_out}." * bool(
        left_out
    )


def methods(results: Folder) -> Iterator[str]:
    yield sample(results)
    yield (
        "The observer was led to each target once, and began each trial lost. Rescaling was taken "
        "within each person, from their mean distance to the room's centre along an axis. "
        "Tethering was the change in the difference between responses from opposite walls, over "
        "the change in the room."
    )
    if len(results["rivals"]):
        fitted = listed(PARAMETERS[name].lower() for name in results.settings["fit"])
        yield (
            "Every model allowed for swapped objects, lapses, added scatter, a scale and a lean "
            "toward the start, and was fitted to all people together by maximum likelihood. The "
            "observer's likelihood was Gaussian, from a regression on its simulated responses."
            + (f" We fitted its {fitted}." if fitted else "")
            + " Models were scored on held-out people, in up to eight folds. A jackknife over "
            "the simulated responses corrected the observer's score for their finite number, and "
            "added their noise to its standard error."
        )


def results(results: Folder) -> Iterator[str]:
    for measure, rows in overall(results).groupby("measure", sort=False):
        each = (
            f"{apa.estimate(row, 'estimate')} for {'the ' * (source == OBSERVER)}{source}"
            for (_, source), row in rows.iterrows()
        )
        yield f"{MEASURES[measure]}, was {', and '.join(each)}.".replace("wall, was", "wall was")
    yield " ".join(
        f"The held-out log likelihood of {RIVALS[row.model].lower()}, less the observer's, was "
        f"{apa.estimate(row, 'lead')} a person, {apa.t_test(row)}."
        for _, row in results["rivals"][1:].iterrows()
    )


def tables(results: Folder) -> Iterator[Shown]:
    yield Shown(
        "side_by_side",
        "Each measure, as a mean over people or over the observer's runs.",
        "measure room source n estimate estimate_low estimate_high",
        results["side_by_side"].replace({"measure": MEASURES}).sort_values(["measure", "room"]),
    )
    yield Shown(
        "rivals",
        "Each model's log likelihood for a held-out person.",
        "model held_out lead lead_low lead_high p_holm",
        results["rivals"].replace({"model": RIVALS | {OBSERVER: "Observer"}}),
    )
    yield Shown(
        "observer_fit",
        "The observer's fit. “Recovered” is the same fit to as many simulated people, who have the "
        "fitted values.",
        "parameter value value_low value_high value_flag recovered recovered_low recovered_high",
        results["observer_fit"].replace({"parameter": PARAMETERS}),
    )
