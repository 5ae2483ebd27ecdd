"""One run of homing: to a learned place, or back to the start in the dark."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.comparisons import Row
from bayesnav.rooms.conditions import AXES, LEAST_SLOPE, Condition, halves, rooms_of
from bayesnav.rooms.geometry import Room, as_pairs, dot
from bayesnav.rooms.observer import ALWAYS_LIT, Observer, Path, home, walk
from bayesnav.rooms.paths import LOOK_AROUND, joined, led, look_around
from bayesnav.rooms.settings import Experiment

LONGEST = 8  # diagonals of walking, after which a trial is cut off


def learn(
    observer: Observer, room: Room, start: complex, target: complex, rng: np.random.Generator
) -> complex:
    """Be led to the target, look around, and remember where one believes oneself to be."""
    there = led(observer, start, target)
    first = look_around(start, rng.uniform(0, 2 * np.pi))
    path = joined(first, there, look_around(target, there.headings[-1]))
    return complex(*walk(observer, room, path, rng)[1][-1, :2])


def _return(
    observer: Observer,
    belief: Array,
    room: Room,
    path: Path,
    goal: complex,
    rng: np.random.Generator,
    dark: tuple[int, int] = ALWAYS_LIT,
) -> tuple[complex, bool]:
    """Home from the end of `path`. Gives the end point, and whether the observer chose to stop."""
    most = int(
        LONGEST * np.hypot(*observer.room.extent) * max(1, len(observer.turns)) / observer.stride
    )
    pose = path.positions[-1], path.headings[-1]
    response, frames = home(observer, belief, room, pose, goal, most, rng, dark)
    return response, frames < most


def find_again(
    observer: Observer,
    room: Room,
    pose: tuple[complex, float],
    goal: complex,
    rng: np.random.Generator,
    dark: tuple[int, int],
) -> tuple[complex, bool]:
    """Start lost, look around, and go to the goal."""
    path = look_around(*pose)
    return _return(observer, walk(observer, room, path, rng)[0], room, path, goal, rng, dark)


def _table(condition: Condition, targets: Array, ends: list[tuple[complex, bool]]) -> pd.DataFrame:
    responses, stopped = map(np.array, zip(*ends, strict=True))
    columns = [f"{point}_{axis}" for point in ("target", "response") for axis in AXES]
    table = pd.DataFrame(np.hstack([as_pairs(targets), as_pairs(responses)]), columns=columns)
    return table.assign(**condition.names, stopped=stopped)


def _deformation(
    condition: Condition, targets: Array, usual: Array, responses: Array, walls: Array
) -> Iterator[Row]:
    """Responses against those to the same targets in the familiar room. Points are trial × axis."""
    centred = targets - targets.mean(0)
    slopes, usual_slopes = ((centred * r).sum(0) / (centred**2).sum(0) for r in (responses, usual))
    lost = usual_slopes < LEAST_SLOPE
    yield from condition.scaling("response", ratio(slopes, usual_slopes * ~lost))
    for axis in np.flatnonzero(condition.growth).tolist():
        x, k, growth = targets[:, axis], condition.stretch[axis], condition.growth[axis]
        low, high = condition.room.facing_walls(axis)
        # The shifts that would follow from keeping one's distance to the nearer wall, or to the
        # wall at which the trial began.
        to_nearer_wall = np.sign(x) * growth / 2 - (k - 1) * x
        to_start_wall = (1.0 * (walls == high) - (walls == low)) * growth / 2
        beyond_ratio = responses[:, axis] - k * usual[:, axis]
        for measure, design in {
            "wall_distance": [to_nearer_wall],
            "homing_tethering": [to_start_wall, x],
        }.items():
            slopes = np.linalg.lstsq(np.transpose([*design, np.ones(len(x))]), beyond_ratio)[0]
            yield condition.row(measure, np.nan if lost[axis] else slopes[0], AXES[axis])


def run_homing(
    experiment: Experiment,
    observer: Observer,
    conditions: list[Condition],
    rng: np.random.Generator,
) -> tuple[list[Row], pd.DataFrame]:
    """Learn each target in the familiar room. Then, in each room, start lost beside a wall."""
    familiar, count = conditions[0].room, experiment.trials
    starts, targets = familiar.random_points(2 * count, rng).reshape(2, -1)
    goals = [learn(observer, familiar, *trial, rng) for trial in zip(starts, targets, strict=True)]
    walls, along = rng.integers(len(familiar.walls), size=count), rng.random(count)
    rows: list[Row] = []
    tables = []
    for condition in conditions:
        room = condition.room
        poses = zip(room.beside_walls(walls, along), rng.uniform(0, 2 * np.pi, count), strict=True)
        ends = [
            find_again(observer, room, pose, goal, rng, experiment.dark_frames)
            for pose, goal in zip(poses, goals, strict=True)
        ]
        tables.append(table := _table(condition, targets, ends).assign(start_wall=walls))
        responses = table[["response_x", "response_y"]].to_numpy()
        rows.append(condition.row("unfinished", 1 - table.stopped.mean()))
        if condition is conditions[0]:
            usual, errors = responses, pd.Series(np.abs(responses @ [1, 1j] - targets))
            for part, chosen in halves(room, targets.real).items():
                rows.append(condition.row("homing_error", errors[chosen].mean(), part))
        else:
            rows += _deformation(condition, as_pairs(targets), usual, responses, walls)
    return rows, pd.concat(tables)


def run_blind_return(
    experiment: Experiment,
    observer: Observer,
    conditions: list[Condition],
    rng: np.random.Generator,
) -> tuple[list[Row], pd.DataFrame]:
    """Look around, walk along an axis, and return in the dark. Every room has the same walks."""
    count = experiment.trials
    side = min(room.extent.min() for room in rooms_of(experiment).values())
    outward = 1j ** np.arange(count)
    middles = side * (rng.uniform(-0.1, 0.1, (count, 2)) @ [1, 1j])
    half_ways = side * rng.uniform(0.2, 0.3, count) * outward
    rows: list[Row] = []
    tables, in_the_dark = [], observer._replace(sees=False)
    for condition in conditions:
        room, ends = condition.room, []
        starts, turning_points = (
            room.nearest_inside(middles + sign * half_ways) for sign in (-1, 1)
        )
        # As in the studies, nobody meets a wall in the dark, which would give their place away.
        open_floor = room._replace(starts=room.starts[:0].copy())
        for start, turning_point in zip(starts, turning_points, strict=True):
            there = led(observer, start, turning_point)
            path = joined(look_around(start, there.headings[0] + np.pi / 2), there)
            belief, summaries = walk(observer, room, path, rng)
            goal = complex(*summaries[len(LOOK_AROUND) - 1, :2])
            ends.append(_return(in_the_dark, belief, open_floor, path, goal, rng))
        tables.append(_table(condition, starts, ends))
        back = dot(turning_points - [response for response, _ in ends], outward)
        needed = dot(turning_points - starts, outward)
        covered = np.array([back[axis::2].sum() / needed[axis::2].sum() for axis in (0, 1)])
        if condition is conditions[0]:
            usual = covered
            rows.append(condition.row("distance_walked", back.sum() / needed.sum()))
        else:
            overshoots = ratio(covered, usual) - 1
            rows += (condition.row("overshoot", overshoots[i], axis) for i, axis in enumerate(AXES))
    return rows, pd.concat(tables)
