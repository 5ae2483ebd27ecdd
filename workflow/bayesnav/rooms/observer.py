"""The observer believes in one room, and follows a path or finds its way home in another."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.core.errors import InputError
from bayesnav.rooms.filter import occupied, over_cells, predict, summary, update
from bayesnav.rooms.floors import THICKNESS
from bayesnav.rooms.geometry import Room, as_pairs, moved
from bayesnav.rooms.grid import Grid, turning_points, ways_to
from bayesnav.rooms.settings import Body, images_gigabytes, too_large
from bayesnav.rooms.vision import Eye, Views, photons, render

SUMMARY = ["believed_x", "believed_y", "var_x", "var_y", "cov_xy", "covered"]
SETTLING = 10  # frames left out while a lost observer finds itself
PATIENCE = 6  # frames. If they took it less than a stride, it is dithering or blocked, and stops
NOISE = {"gain", "turn_sd", "step_sd"}
ALWAYS_LIT = (0, 0)


class Path(NamedTuple):
    """A pose for each frame. Headings are in radians."""

    positions: Array
    headings: Array


class Observer(NamedTuple):
    """What it expects to see from each pose in the room it believes in, and its senses' noise.

    >>> from bayesnav.rooms.shapes import Shape
    >>> room = Room.of(Shape(size=(1, 1)), usual_height=0.5)
    >>> observer = Observer.of(room, Body(species="rats", pixels=4), cell=0.2, headings=4)
    >>> observer.lost().shape  # 4 headings, 5 × 5 cells
    (4, 25)
    """

    grid: Grid
    views: Views
    eye: Eye
    stride: float
    turn_sd: float
    step_sd: float
    sees: bool
    feels_motion: bool
    room: Room
    turns: Array  # where a way round an obstacle may bend

    @classmethod
    def of(cls, room: Room, body: Body, cell: float, headings: int, memory_gb: float = 1.5) -> Self:
        if (needed := images_gigabytes(room.floor.area / cell**2, headings, body)) > memory_gb:
            raise InputError(too_large(needed, memory_gb))
        grid, eye = Grid.of(room, cell), Eye.of(body, headings)
        if not grid.is_connected:
            raise InputError("a gap in a room is narrower than a cell. Lower `cell`.")
        motion = body.stride, np.radians(body.turn_sd), float(body.step_sd)
        senses = body.senses != "self_motion", body.senses != "vision"
        views = Views.of(room, eye, grid.points, headings)
        return cls(grid, views, eye, *motion, *senses, room, turning_points(room))

    def with_noise_of(self, body: Body) -> Self:
        """With that body's settings in `NOISE`, which leave the expected images as they are."""
        return self._replace(
            views=self.views._replace(total=self.views.total * (body.gain / self.eye.gain)),
            eye=self.eye._replace(gain=float(body.gain)),
            turn_sd=np.radians(body.turn_sd),
            step_sd=float(body.step_sd),
        )

    def lost(self) -> Array:
        return np.full(self.views.total.shape, 1 / self.views.total.size)

    def placed_at(self, position: complex, heading: float) -> Array:
        belief = np.zeros(self.views.total.shape)
        row = round(heading / (2 * np.pi) * len(belief)) % len(belief)
        belief[row, np.abs(self.grid.points - position).argmin()] = 1
        return belief

    def at_start(self, path: Path) -> Array:
        """Only an observer without vision is told where it starts."""
        return self.lost() if self.sees else self.placed_at(path.positions[0], path.headings[0])


@compiled
def glimpse(
    eye: Eye, room: Room, position: complex, heading: float, rng: np.random.Generator
) -> Array:
    return photons(render(room, eye, position, heading), eye.gain, rng)


@compiled
def perceive(observer: Observer, belief: Array, turn: float, step: complex, counts: Array) -> Array:
    """One frame, with whichever senses the observer has. In the dark, `counts` is empty."""
    if observer.feels_motion:
        belief = predict(belief, observer.grid, turn, step, observer.turn_sd, observer.step_sd)
    else:
        belief = np.full_like(belief, 1 / belief.size)
    return update(belief, observer.views, counts) if observer.sees and len(counts) else belief


def felt_motion(observer: Observer, path: Path, rng: np.random.Generator) -> tuple[Array, Array]:
    """The noisy turn and step that lead into each frame."""
    turns = np.diff(path.headings, prepend=path.headings[0])
    steps = np.diff(path.positions, prepend=path.positions[0]) * np.exp(-1j * path.headings)
    slips = rng.standard_normal((len(steps), 2)).view(complex)[:, 0]
    return rng.normal(turns, observer.turn_sd), steps * (1 + observer.step_sd * slips)


@compiled
def _follow(
    observer: Observer,
    belief: Array,
    room: Room,
    path: Path,
    felt: tuple[Array, Array],
    dark: tuple[int, int],
    masses: Array,
    rng: np.random.Generator,
) -> tuple[Array, Array]:
    summaries = np.empty((len(path.positions), 6))
    for frame, position in enumerate(path.positions):
        counts = np.zeros(0, np.int32)
        if not dark[0] <= frame < dark[1]:
            counts = glimpse(observer.eye, room, position, path.headings[frame], rng)
        belief = perceive(observer, belief, felt[0][frame], felt[1][frame], counts)
        summaries[frame] = summary(belief, observer.grid, position)
        if len(masses):
            masses[frame] = over_cells(belief)
    return belief, summaries


def walk(
    observer: Observer,
    room: Room,
    path: Path,
    rng: np.random.Generator,
    dark: tuple[int, int] = ALWAYS_LIT,
    masses: Array | None = None,
) -> tuple[Array, Array]:
    """The last belief along a path through the actual `room`, and each frame's summary.

    `dark` is a range of frames. `masses`, frame × cell, is filled with the belief about position.
    """
    felt, masses = felt_motion(observer, path, rng), np.empty((0, 0)) if masses is None else masses
    return _follow(observer, observer.at_start(path), room, path, felt, dark, masses, rng)


def follow(
    observer: Observer,
    room: Room,
    path: Path,
    rng: np.random.Generator,
    dark: tuple[int, int] = ALWAYS_LIT,
    masses: Array | None = None,
) -> pd.DataFrame:
    """A row for each frame: the true pose, and the belief about position.

    Without noise, two steps east are tracked exactly:

    >>> from bayesnav.rooms.shapes import Shape
    >>> room = Room.of(Shape(size=(1, 1)), usual_height=0.5)
    >>> body = Body(species="rats", pixels=4, senses="self_motion", step_sd=0, turn_sd=0)
    >>> observer = Observer.of(room, body, cell=0.2, headings=4)
    >>> path = Path(positions=np.array([0j, 0.2, 0.4]), headings=np.zeros(3))
    >>> frames = follow(observer, room, path, np.random.default_rng(0))
    >>> frames.believed_x.abs().round(2).tolist()
    [0.0, 0.2, 0.4]
    """
    if not room.contains(path.positions, -3 * THICKNESS * room.floor.length).all():
        raise InputError("the path leaves the room, whose origin is its centre.")
    table = pd.DataFrame(walk(observer, room, path, rng, dark, masses)[1], columns=SUMMARY)
    table[["x", "y"]] = as_pairs(path.positions)
    return table.assign(heading=np.degrees(path.headings) % 360)


@compiled
def way_home(belief: Array, ways: Array) -> complex:
    """z = E[way · e^(−i·heading)]: where the goal lies, as seen from oneself.

    In the open, a cell's way is goal − position, and a stride s after a turn θ changes the expected
    squared distance by s² − 2s·Re(z·e^(−iθ)). So the best turn is arg z, the best stride is |z|,
    and only the goal belief's mean matters.
    """
    way = 0j
    for heading in range(len(belief)):
        start, stop = occupied(belief[heading])
        x = y = 0.0
        for cell in range(start, stop):
            x += belief[heading, cell] * ways[cell].real
            y += belief[heading, cell] * ways[cell].imag
        way += complex(x, y) * np.exp(-2j * np.pi * heading / len(belief))
    return way


@compiled
def _home(
    observer: Observer,
    belief: Array,
    room: Room,
    pose: tuple[complex, float],
    ways: Array,
    most_frames: int,
    dark: tuple[int, int],
    rng: np.random.Generator,
) -> tuple[complex, int]:
    (position, heading), facing, progress = pose, 0.0, complex(np.inf)
    for frame in range(most_frames):
        way = way_home(belief, ways)
        if abs(way) < observer.stride / 4:
            return position, frame
        if frame % PATIENCE == 0:
            if abs(progress) < observer.stride:
                return position, frame
            progress = 0j
        turn, stride = np.angle(way), complex(min(abs(way), observer.stride))
        heading += rng.normal(turn, observer.turn_sd)
        slip = observer.step_sd * complex(rng.standard_normal(), rng.standard_normal())
        free = position + stride * np.exp(1j * heading) * (1 + slip)
        position = moved(room, position, free - position, False)[0]
        felt, counts = stride + (position - free) * np.exp(-1j * heading), np.zeros(0, np.int32)
        if observer.sees and not dark[0] <= frame < dark[1]:
            counts = glimpse(observer.eye, room, position, heading, rng)
        belief = perceive(observer, belief, turn, felt, counts)
        facing += turn
        progress += felt * np.exp(1j * facing)
    return position, most_frames


def home(
    observer: Observer,
    belief: Array,
    room: Room,
    pose: tuple[complex, float],
    goal: complex,
    most_frames: int,
    rng: np.random.Generator,
    dark: tuple[int, int] = ALWAYS_LIT,
) -> tuple[complex, int]:
    """Where the observer stops, and after how many frames: at its goal, or without headway.

    Without noise, a goal 0.4 m ahead takes two strides of 0.2 m:

    >>> from bayesnav.rooms.shapes import Shape
    >>> room = Room.of(Shape(size=(1, 1)), usual_height=0.5)
    >>> body = Body(species="rats", pixels=4, senses="self_motion", step_sd=0, turn_sd=0)
    >>> observer = Observer.of(room, body, cell=0.2, headings=4)._replace(stride=0.2)
    >>> belief, rng = observer.placed_at(0j, heading=0), np.random.default_rng(0)
    >>> stop, frames = home(observer, belief, room, (0j, 0.0), 0.4 + 0j, 10, rng)
    >>> round(stop.real, 2), frames
    (0.4, 2)
    """
    ways = ways_to(goal, observer.room, observer.grid.points, observer.turns)
    return _home(
        observer, belief, room, (complex(pose[0]), float(pose[1])), ways, most_frames, dark, rng
    )
