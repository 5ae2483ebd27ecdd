"""A design's trials, with each position about its room's centre."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice
from bayesnav.ingest.readers import read_files
from bayesnav.ingest.screening import exclude_blanks, refuse_if_unusable, refuse_rows
from bayesnav.ingest.trials import tidy_trials
from bayesnav.rooms.conditions import condition_by_room
from bayesnav.rooms.geometry import centre
from bayesnav.rooms.people.predictions import points
from bayesnav.rooms.settings import Design, Experiment

SLACK = 0.05  # of a room's longer side: so far beyond a wall is a tracker's error
MOST_TRIALS = 50_000


def _refuse_outside(trials: pd.DataFrame, experiment: Experiment, point: str, place: str) -> None:
    for name, condition in condition_by_room(experiment).items():
        room = condition.believed_room if point == "target" else condition.room
        places = points(trials, point)
        outside = ~room.contains(places, -SLACK * room.extent.max()) & np.isfinite(places)
        refuse_rows(
            trials,
            (trials.room == name) & outside,
            f"its {point} is outside the room. Give metres, and check {place}.origin and the "
            "shapes. A target stands where it was learned.",
        )


def read_design(files: Mapping[str, Path], experiment: Experiment, name: str) -> pd.DataFrame:
    """Every row, with `excluded` giving the reason where it is left out."""
    if not (design := experiment.design):
        return pd.DataFrame({"room": [], "excluded": []})
    raw, place = read_files(files, design), Design.PLACE.format(name)
    optional = [
        column for column in ("start_heading", "response_x", "response_y") if raw.offers(column)
    ]
    needed = ["start_x", "start_y", *([] if design.targets else ["target_x", "target_y"])]
    codes = {"room": {room: [room] for room in experiment.shapes}}
    codes["object"] = {key: [key] for key in design.targets}
    blank = ["object"] * (not design.targets)
    trials = tidy_trials(raw, design, name, needed + optional, codes, blank + optional)
    if design.targets:
        trials[["target_x", "target_y"]] = (
            pd.DataFrame(design.targets).T.reindex(trials.object).values
        )
    trials = trials.reindex(columns=[*dict.fromkeys([*trials, *Design.NUMBERS])])
    if (answered := np.isfinite(points(trials, "response"))).any():
        trials["excluded"] = exclude_blanks(trials.excluded, ~pd.Series(answered), "the response")
    elif experiment.fit:
        raise InputError(f"`fit` needs responses. Set {place}.columns.response_x and response_y.")
    refuse_if_unusable(trials)
    if len(trials) > MOST_TRIALS:
        raise InputError(f"the limit is {MOST_TRIALS:,} trials in a design. Split it.")

    middles = {
        key: centre(shape) * (design.origin == "shape") for key, shape in experiment.shapes.items()
    }
    learned_in = trials.room.map(
        {key: c.familiar for key, c in condition_by_room(experiment).items()}
    )
    for point, room in {
        "target": learned_in,
        "start": trials.room,
        "response": trials.room,
    }.items():
        places = points(trials, point) - room.map(middles).to_numpy(complex)
        trials[f"{point}_x"], trials[f"{point}_y"] = places.real, places.imag
        _refuse_outside(trials, experiment, point, place)
    trials.attrs["notices"] = raw.notices
    return trials


def likely_mistakes(trials: pd.DataFrame, experiment: Experiment, name: str) -> Iterator[Notice]:
    """What reading found, and signs of other units or axes."""
    yield from trials.attrs.get("notices", [])
    if (kept := trials[trials.excluded == ""]).empty:
        return
    place = Design.PLACE.format(name)
    if kept.start_heading.nunique() > 2 and kept.start_heading.abs().max() < 2.01 * np.pi:
        yield Notice(f"The headings look like radians. Give degrees in {place}.", "units_and_axes")
    target, response = points(kept, "target"), points(kept, "response")
    if np.isfinite(response).all():
        # Mirrored, or with x and y exchanged.
        others = (response.conj(), -response.conj(), 1j * response.conj(), -response)
        errors = [np.median(np.abs(own - target)) for own in (response, *others)]
        if min(errors) < errors[0] / 1.5:
            yield Notice(
                "The responses would lie nearer their targets with an axis reversed or exchanged. "
                f"Check {place}.columns.",
                "units_and_axes",
            )
