"""The observer believes in one room, and follows a path or finds its way home in another."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.core.errors import InputError
from bayesnav.rooms.filter import predict, summary, update
from bayesnav.rooms.geometry import Grid, Room, as_pairs, confined
from bayesnav.rooms.settings import Body, images_gigabytes, too_large
from bayesnav.rooms.vision import Eye, Views, photons, render

SUMMARY = ["believed_x", "believed_y", "var_x", "var_y", "cov_xy", "covered"]
SETTLING = 10  # frames left out while a lost observer finds itself


class Path(NamedTuple):
    """A pose for each frame. Headings are in radians."""

    positions: Array
    headings: Array


class Observer(NamedTuple):
    """What it expects to see from each pose in the room it believes in, and its senses' noise.

    >>> from bayesnav.rooms.settings import Shape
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

    @classmethod
    def of(cls, room: Room, body: Body, cell: float, headings: int, memory_gb: float = 1.5) -> Self:
        area = (room.corners.conj() * np.roll(room.corners, -1)).imag.sum() / 2
        if (needed := images_gigabytes(area / cell**2, headings, body.pixels)) > memory_gb:
            raise InputError(too_large(needed, memory_gb))
        grid, eye = Grid.of(room, cell), Eye.of(body)
        noise = body.stride, np.radians(body.turn_sd), float(body.step_sd)
        senses = body.senses != "self_motion", body.senses != "vision"
        return cls(grid, Views.of(room, eye, grid.points, headings), eye, *noise, *senses)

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
    return photons(render(room, eye, position, np.array([heading])), eye.gain, rng)


@compiled
def perceive(observer: Observer, belief: Array, turn: float, step: complex, counts: Array) -> Array:
    """One frame, with whichever senses the observer has."""
    if observer.feels_motion:
        belief = predict(belief, observer.grid, turn, step, observer.turn_sd, observer.step_sd)
    else:
        belief = np.full_like(belief, 1 / belief.size)
    return update(belief, observer.views, counts) if observer.sees else belief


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
    rng: np.random.Generator,
) -> tuple[Array, Array]:
    summaries = np.empty((len(path.positions), 6))
    for frame, position in enumerate(path.positions):
        counts = glimpse(observer.eye, room, position, path.headings[frame], rng)
        belief = perceive(observer, belief, felt[0][frame], felt[1][frame], counts)
        summaries[frame] = summary(belief, observer.grid, position)
    return belief, summaries


def walk(
    observer: Observer, room: Room, path: Path, rng: np.random.Generator
) -> tuple[Array, Array]:
    """The last belief along a path through the actual `room`, and each frame's summary."""
    felt = felt_motion(observer, path, rng)
    return _follow(observer, observer.at_start(path), room, path, felt, rng)


def follow(observer: Observer, room: Room, path: Path, rng: np.random.Generator) -> pd.DataFrame:
    """A row for each frame: the true pose, and the belief about position.

    Without noise, two steps east are tracked exactly:

    >>> from bayesnav.rooms.settings import Shape
    >>> room = Room.of(Shape(size=(1, 1)), usual_height=0.5)
    >>> body = Body(species="rats", pixels=4, senses="self_motion", step_sd=0, turn_sd=0)
    >>> observer = Observer.of(room, body, cell=0.2, headings=4)
    >>> path = Path(positions=np.array([0j, 0.2, 0.4]), headings=np.zeros(3))
    >>> frames = follow(observer, room, path, np.random.default_rng(0))
    >>> frames.believed_x.abs().round(2).tolist()
    [0.0, 0.2, 0.4]
    """
    if not room.contains(path.positions).all():
        raise InputError("the path leaves the room, whose origin is its centre.")
    table = pd.DataFrame(walk(observer, room, path, rng)[1], columns=SUMMARY)
    table[["x", "y"]] = as_pairs(path.positions)
    return table.assign(heading=np.degrees(path.headings) % 360)


@compiled
def way_home(belief: Array, grid: Grid, goal: complex) -> complex:
    """z = E[(goal − position)·e^(−i·heading)]: where the goal lies, as seen from oneself.

    A stride s after a turn θ changes the expected squared distance by s² − 2s·Re(z·e^(−iθ)). So the
    best turn is arg z, no stride helps once |z| < s/2, and only the goal belief's mean matters.
    """
    way = 0j
    for heading in range(len(belief)):
        ahead = 0j
        for cell in range(belief.shape[1]):
            ahead += belief[heading, cell] * (goal - grid.points[cell])
        way += ahead * np.exp(-2j * np.pi * heading / len(belief))
    return way


@compiled
def home(
    observer: Observer,
    belief: Array,
    room: Room,
    pose: tuple[complex, float],
    goal: complex,
    most_frames: int,
    rng: np.random.Generator,
) -> tuple[complex, int]:
    """Where the observer stops, and after how many frames. In the dark there are no walls.

    Without noise, a goal 0.4 m ahead takes two strides of 0.2 m:

    >>> from bayesnav.rooms.settings import Shape
    >>> room = Room.of(Shape(size=(1, 1)), usual_height=0.5)
    >>> body = Body(species="rats", pixels=4, senses="self_motion", step_sd=0, turn_sd=0)
    >>> observer = Observer.of(room, body, cell=0.2, headings=4)._replace(stride=0.2)
    >>> belief, rng = observer.placed_at(0j, heading=0), np.random.default_rng(0)
    >>> stop, frames = home(observer, belief, room, (0j, 0.0), 0.4 + 0j, 10, rng)
    >>> round(stop.real, 2), frames
    (0.4, 2)
    """
    position, heading = pose
    for frame in range(most_frames):
        way = way_home(belief, observer.grid, goal)
        if abs(way) < observer.stride / 2:
            return position, frame
        turn, slip = np.angle(way), complex(rng.standard_normal(), rng.standard_normal())
        heading += rng.normal(turn, observer.turn_sd)
        position += observer.stride * np.exp(1j * heading) * (1 + observer.step_sd * slip)
        counts = np.zeros(0, np.int32)
        if observer.sees:
            position = confined(room, position)
            counts = glimpse(observer.eye, room, position, heading, rng)
        belief = perceive(observer, belief, turn, complex(observer.stride), counts)
    return position, most_frames
