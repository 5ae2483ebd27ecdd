"""Paths that are known ahead: a forager's, and a guided walk."""

from itertools import pairwise

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.rooms.geometry import Room, moved
from bayesnav.rooms.grid import route
from bayesnav.rooms.observer import Observer, Path
from bayesnav.rooms.settings import Body

SPEED_MEMORY = 0.7  # seconds
LOOK_AROUND = np.arange(4) * np.pi / 2


@compiled
def _roam(room: Room, start: complex, turns: Array, kicks: Array, memory: float) -> Path:
    positions, headings = np.empty(len(turns), np.complex128), np.empty(len(turns))
    position, ahead, velocity = start, 1 + 0j, kicks[0]
    for frame in range(len(turns)):
        velocity = memory * velocity + np.sqrt(1 - memory**2) * kicks[frame]
        ahead *= np.exp(1j * turns[frame])
        position, last = moved(room, position, abs(velocity) * ahead, True)
        ahead = np.exp(1j * np.angle(last))
        positions[frame], headings[frame] = position, np.angle(ahead)
    return Path(positions, headings)


def forage(room: Room, body: Body, frames: int, rng: np.random.Generator) -> Path:
    """Speed is Rayleigh and drifts; heading diffuses, and rebounds from walls. That covers the
    floor evenly, so no part of a map owes anything to a taste for walls.
    """
    turns = rng.normal(0, np.radians(body.wander) * np.sqrt(body.time_step), frames)
    turns[0] = rng.uniform(0, 2 * np.pi)
    kicks = rng.normal(0, body.stride * np.sqrt(2 / np.pi), (frames, 2)).view(complex)[:, 0]
    memory = np.exp(-body.time_step / SPEED_MEMORY)
    return _roam(room, room.random_points(1, rng)[0], turns, kicks, memory)


def look_around(position: complex, heading: float) -> Path:
    return Path(np.full(len(LOOK_AROUND), position), heading + LOOK_AROUND)


def straight(start: complex, end: complex, stride: float) -> Path:
    frames = max(round(abs(end - start) / stride), 1)
    return Path(np.linspace(start, end, frames + 1)[1:], np.full(frames, np.angle(end - start)))


def led(observer: Observer, start: complex, end: complex) -> Path:
    """The shortest way through the room that it knows."""
    stops = route(start, end, observer.room, observer.turns)
    return joined(*(straight(*leg, observer.stride) for leg in pairwise(stops)))


def joined(*paths: Path) -> Path:
    return Path(*map(np.concatenate, zip(*paths, strict=True)))


def as_path(track: pd.DataFrame) -> list[Path] | None:
    """A track's bouts, each of which the observer starts afresh."""
    return [
        Path(bout.x.to_numpy() + 1j * bout.y.to_numpy(), np.radians(bout.heading.to_numpy()))
        for _, bout in track.groupby("bout")
    ] or None
