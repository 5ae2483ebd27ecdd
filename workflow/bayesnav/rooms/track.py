"""A recorded path, resampled to the observer's frames."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path as File

import numpy as np
import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice
from bayesnav.ingest.readers import read_files
from bayesnav.ingest.screening import raise_first
from bayesnav.rooms.geometry import Room, centre
from bayesnav.rooms.maps import Floor
from bayesnav.rooms.observer import Path
from bayesnav.rooms.settings import FEWEST_FRAMES, MOST_FRAMES, Experiment, Track

COLUMNS = ["t", "x", "y", "heading"]
TRACKING_ERROR = 0.05  # of the room's longer side: a sample may lie this far beyond a wall


def _samples(files: Mapping[str, File], track: Track, place: str) -> pd.DataFrame:
    if len(files) > 1:
        raise InputError(f"{place} matches {len(files)} files. A track is one file.")
    raw = read_files(files, track)
    has_heading = "heading" in track.columns or raw.has("heading")
    names = COLUMNS if has_heading else COLUMNS[:3]
    rows = raw.rows.assign(**{name: raw.measurements(name, place) for name in names})
    if track.ragged_rows == "error":
        raise_first(rows, rows.ragged)
    raise_first(rows, raw.faults)
    if lost := rows[names].isna().any(axis=1).sum():
        logging.warning("Left out %d sample(s) of the track that lack a value.", lost)
    return rows.dropna()


def _refuse_implausible(samples: pd.DataFrame, room: Room, origin: complex, place: str) -> None:
    def refuse(faulty: np.ndarray, problem: str) -> None:
        raise_first(samples, pd.Series(np.where(faulty, problem, ""), samples.index))

    refuse(samples.t.diff() <= 0, "`t` does not increase. Give one session, in order.")
    points = samples.x.to_numpy() + 1j * samples.y.to_numpy() - origin
    refuse(
        ~room.contains(points, -TRACKING_ERROR * room.extent.max()),
        "this point is outside the first shape. Give x and y in metres, in that shape's "
        f"coordinates; {place}.columns takes formulas such as `x: x / 100`.",
    )
    if "heading" in samples and samples.heading.abs().max() <= 2 * np.pi + 0.01:
        raise InputError(
            f"the headings look like radians. Set {place}.columns.heading to `heading * 57.29578`."
        )


def read_track(files: Mapping[str, File], experiment: Experiment, name: str) -> pd.DataFrame:
    """A row a frame, about the room's centre. Without headings, the animal faces its way."""
    if experiment.track is None:
        return pd.DataFrame(columns=COLUMNS)
    place, step = f"rooms.{name}.track", experiment.observer.time_step
    samples = _samples(files, experiment.track, place)
    shape = next(iter(experiment.shapes.values()))
    _refuse_implausible(samples, Room.of(shape, 1), centre(shape), place)
    t = samples.t.to_numpy()
    if (interval := samples.t.diff().median()) > step * 1.01:
        raise InputError(
            f"samples are {interval:.3g} s apart, and the observer's `time_step` is {step:g} s. "
            f"Give `t` in seconds ({place}.columns takes `t: t / 1000`), or raise `time_step`."
        )
    duration = np.ptp(t) if len(t) else 0
    if not FEWEST_FRAMES <= duration / step <= MOST_FRAMES:
        raise InputError(
            f"the track lasts {duration:,.0f} s, but needs {FEWEST_FRAMES} to {MOST_FRAMES:,} "
            f"frames of {step:g} s. Check {place}.columns.t."
        )
    times = np.arange(t[0], t[-1], step)
    in_gap = np.diff(t)[np.searchsorted(t, times, "right").clip(max=len(t) - 1) - 1] > 2 * step
    if in_gap.any():
        logging.warning("Left out %d frame(s) that fall in gaps of the track.", in_gap.sum())
    times = times[~in_gap]
    points = np.interp(times, t, samples.x + 1j * samples.y) - centre(shape)
    if "heading" in samples:
        facing = np.interp(times, t, np.exp(1j * np.radians(samples.heading)))
    else:
        facing = np.diff(points, prepend=points[0])
    headings = pd.Series(np.angle(facing, deg=True)).where(facing != 0).ffill().bfill().fillna(0)
    return pd.DataFrame({"t": times, "x": points.real, "y": points.imag, "heading": headings})


def likely_mistakes(track: pd.DataFrame, experiment: Experiment, name: str) -> Iterator[Notice]:
    if path := as_path(track):
        room = Room.of(next(iter(experiment.shapes.values())), 1)
        floor = Floor.of(room, room.extent.min() / 4)
        visited = np.isin(np.flatnonzero(floor.inside), floor.flat_index(path.positions)).mean()
        if visited < 0.6:
            yield Notice(
                f"The track visits {visited:.0%} of the floor, so maps are partial. Check the "
                f"units in rooms.{name}.track."
            )


def as_path(track: pd.DataFrame) -> Path | None:
    if track.empty:
        return None
    return Path(track.x.to_numpy() + 1j * track.y.to_numpy(), np.radians(track.heading.to_numpy()))
