"""A recorded path, resampled to the observer's frames."""

from collections.abc import Iterator, Mapping
from pathlib import Path as File

import numpy as np
import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice
from bayesnav.ingest import tracker
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.readers import read_files
from bayesnav.ingest.screening import listed, raise_first
from bayesnav.rooms.geometry import Room, centre
from bayesnav.rooms.maps import Floor
from bayesnav.rooms.observer import SETTLING
from bayesnav.rooms.settings import FEWEST_FRAMES, MOST_FRAMES, Experiment, Track

COLUMNS = ["t", "x", "y", "heading"]
TRACKING_ERROR = 0.05  # of the room's longer side: a sample may be off by this much
SPRINT = 20  # times the usual speed


def _refuse_frames_and_pixels(raw: RawTable, track: Track, place: str) -> None:
    name, sheet = next(iter(raw.sheets.items()))
    parts = tracker.body_parts(sheet.header)
    if parts and "frame" in sheet.header and not track.columns.keys() >= {"t", "x", "y"}:
        columns = "".join(
            f"\n      {ours}: {formula}"
            for ours, formula in tracker.in_seconds_and_metres(parts[0]).items()
        )
        raise InputError(
            f"{name} has frames and pixels of: {listed(parts)}. Give {place} in seconds and metres:"
            f"\n  track:\n    path: {name}\n    columns:{columns}\n{tracker.UNKNOWNS}"
        )


def _refuse_remains(raw: RawTable, place: str) -> None:
    found = [notice.text for notice in raw.notices]
    raise InputError(" ".join(["too little of the track is left.", *found, f"Check {place}."]))


def _samples(raw: RawTable, track: Track, place: str) -> pd.DataFrame:
    has_heading = raw.offers("heading")
    names = COLUMNS if has_heading else COLUMNS[:3]
    rows = raw.rows.assign(**{name: raw.measurements(name, place) for name in names})
    if track.ragged_rows == "error":
        raise_first(rows, rows.ragged)
    reasons = pd.Series("", rows.index)
    for column in filter(raw.has, track.likelihoods):
        unsure = raw.numbers(column, place) < track.min_likelihood
        reasons[unsure] = f"likelihood under {track.min_likelihood:g}"
    for index, rule in enumerate(track.exclude):
        reasons[raw.passes(rule.when or "", f"{place}.exclude[{index}].when")] = rule.reason
    raw.raise_faults(reasons == "")
    reasons[(reasons == "") & rows[names].isna().any(axis=1)] = "no value"
    counts = reasons[reasons != ""].value_counts()
    if len(counts):
        why = "; ".join(f"{reason} ({count:,})" for reason, count in counts.items())
        raw.notices.append(
            Notice(f"Of the track's {len(rows):,} samples, some are left out: {why}.")
        )
    if (reasons == "").sum() < 2:
        _refuse_remains(raw, place)
    return rows[reasons == ""].assign(point=lambda kept: kept.x + 1j * kept.y)


def _refuse_rows(samples: pd.DataFrame, faulty: np.ndarray, problem: str) -> None:
    raise_first(samples, pd.Series(np.where(faulty, problem, ""), samples.index))


def _check_time_and_heading(samples: pd.DataFrame, step: float, place: str) -> None:
    _refuse_rows(
        samples, samples.t.diff() <= 0, "`t` does not increase. Give one session, in order."
    )
    if (interval := samples.t.diff().median()) > step * 1.01:
        raise InputError(
            f"samples are {interval:.3g} s apart, and the observer's `time_step` is {step:g} s. "
            f"Give `t` in seconds: {place}.columns takes a formula that divides milliseconds by "
            "1000, or frames by their rate. If it is in seconds, raise `time_step`."
        )
    if not FEWEST_FRAMES <= (duration := np.ptp(samples.t)) / step <= MOST_FRAMES:
        raise InputError(
            f"the track lasts {duration:,.0f} s, but needs {FEWEST_FRAMES} to {MOST_FRAMES:,} "
            f"frames of {step:g} s. Check {place}.columns.t."
        )
    if "heading" in samples and samples.heading.abs().max() <= 2 * np.pi + 0.01:
        raise InputError(
            f"the headings look like radians. Multiply them by 57.29578 in {place}.columns.heading."
        )


def _jumps(samples: pd.DataFrame, max_speed: float, tolerance: float) -> pd.Series:
    """The samples that lie further from the last than the animal could have moved."""
    return samples.point.diff().abs() > (max_speed * samples.t.diff()).clip(lower=tolerance)


def _strays(samples: pd.DataFrame, jumps: pd.Series, tolerance: float) -> pd.Series:
    """Moments between two jumps, in which the tracker took something else for the animal."""
    window = 2 * max(round(1 / samples.t.diff().median()), 2) + 1  # a second to either side
    usual = samples[["x", "y"]].rolling(window, center=True, min_periods=1).median()
    far = np.hypot(samples.x - usual.x, samples.y - usual.y) > tolerance
    return far.groupby(jumps.cumsum()).transform("all")


def _frames(samples: pd.DataFrame, step: float) -> tuple[pd.DataFrame, int]:
    """A row a frame, and the number lost in gaps. Without headings, the animal faces its way."""
    t, bout = samples.t.to_numpy(), samples.bout.to_numpy()
    times = np.arange(t[0], t[-1], step)
    before = np.searchsorted(t, times, "right").clip(max=len(t) - 1) - 1
    seen = (np.diff(t)[before] <= 2 * step) & (np.diff(bout)[before] == 0)
    times = times[seen]
    points = np.interp(times, t, samples.point)
    if "heading" in samples:
        facing = np.interp(times, t, np.exp(1j * np.radians(samples.heading)))
    else:
        facing = np.diff(points, prepend=points[:1])
    headings = pd.Series(np.angle(facing, deg=True)).where(facing != 0).ffill().bfill().fillna(0)
    frames = pd.DataFrame({"t": times, "x": points.real, "y": points.imag, "heading": headings})
    return frames.assign(bout=bout[before[seen]]), (~seen).sum()


def read_track(files: Mapping[str, File], experiment: Experiment, name: str) -> pd.DataFrame:
    """A row a frame, about the room's centre. A jump that does not return starts a new `bout`."""
    if (track := experiment.track) is None:
        return pd.DataFrame(columns=[*COLUMNS, "bout"])
    place, body = f"rooms.{name}.track", experiment.observer
    if len(files) > 1:
        raise InputError(f"{place} matches {len(files)} files. A track is one file.")
    _refuse_frames_and_pixels(raw := read_files(files, track), track, place)
    samples = _samples(raw, track, place)
    _check_time_and_heading(samples, body.time_step, place)

    room = Room.of(shape := next(iter(experiment.shapes.values())), 1)
    samples["point"] -= centre(shape)
    max_speed, tolerance = (
        track.max_speed or SPRINT * body.speed,
        TRACKING_ERROR * room.extent.max(),
    )
    outside = ~room.contains(samples.point.to_numpy(), -tolerance)
    jumps = _jumps(samples, max_speed, tolerance)
    strays = _strays(samples, jumps, tolerance)
    slips = outside.mean() < 0.1  # more than that is a fault of units, which no exclusion mends
    _refuse_rows(
        samples,
        outside & ~(strays & slips),
        "this point is outside the first shape. Give x and y in metres, in that shape's "
        f"coordinates, with formulas under {place}.columns."
        + " If the tracker slipped, leave such points out with `exclude`."
        * int(slips),
    )
    if jumps.any():
        times = listed((f"{t:.1f}" for t in samples.t[jumps]), 8)
        text = (
            f"The track jumps {jumps.sum()} time(s), at over {max_speed:g} m/s (at {times} s). The "
            f"observer feels none of them: {strays.sum()} stray sample(s) are left out, and it "
            "starts afresh after a jump that does not return. If they are real, raise `max_speed`."
        )
        raw.notices.append(Notice(text))
    samples = samples[~strays]
    bouts = _jumps(samples, max_speed, tolerance).cumsum()
    frames, in_gaps = _frames(samples.assign(bout=bouts), body.time_step)
    if in_gaps:
        raw.notices.append(Notice(f"Left out {in_gaps} frame(s) that fall in gaps of the track."))
    if (frames.groupby("bout").cumcount() >= SETTLING).sum() < FEWEST_FRAMES - SETTLING:
        _refuse_remains(raw, place)
    frames.attrs["notices"] = raw.notices
    return frames


def likely_mistakes(track: pd.DataFrame, experiment: Experiment, name: str) -> Iterator[Notice]:
    """What reading the track found, and signs of other units."""
    yield from track.attrs.get("notices", [])
    if track.empty:
        return
    room = Room.of(next(iter(experiment.shapes.values())), 1)
    floor, points = Floor.of(room, room.extent.min() / 4), track.x + 1j * track.y
    visited = np.isin(np.flatnonzero(floor.inside), floor.flat_index(points.to_numpy())).mean()
    if visited < 0.6:
        yield Notice(
            f"The track visits {visited:.0%} of the floor, so maps are partial. Check the "
            f"units in rooms.{name}.track."
        )
    speed, usual = (points.diff().abs() / track.t.diff()).mean(), experiment.observer.speed
    if not usual / 10 < speed < usual * 10:
        yield Notice(
            f"The track moves at {speed:.2g} m/s, and the observer's `speed` is {usual:g}. Check "
            f"that rooms.{name}.track gives seconds and metres.",
            "units_and_axes",
        )
