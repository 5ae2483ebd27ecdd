"""The observer beside a plain NumPy filter, and its paths and maps beside other packages."""

from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec

import numpy as np

from bayesnav.benchmarks.timing import Row, alone, compare
from bayesnav.core.arrays import Array, generator
from bayesnav.rooms.geometry import Room
from bayesnav.rooms.kernels import kernel
from bayesnav.rooms.maps import Floor, grid_scores
from bayesnav.rooms.observer import Observer, felt_motion, glimpse, home, perceive, walk, way_home
from bayesnav.rooms.paths import forage
from bayesnav.rooms.population import CELLS, Population
from bayesnav.rooms.settings import Body
from bayesnav.rooms.shapes import Shape

BASELINE = "float64 NumPy step"
CELL = 0.05
RATS = Body.model_validate("rats")


def square(side: float) -> Room:
    return Room.of(Shape(size=(side, side)), RATS.wall_height)


class PlainFilter:
    """The same model in a square room: dense transitions, and one matrix-vector product a frame."""

    def __init__(self, observer: Observer) -> None:
        self.observer, self.headings = observer, len(observer.views.total)
        self.side = round(len(observer.grid.points) ** 0.5)
        logs = observer.views.log_images().transpose(1, 2, 0)
        self.log_brightness = logs.astype(float, order="C").reshape(-1, logs.shape[-1])

    @staticmethod
    def transition(size: int, mean: float, sd: float, wraps: bool) -> Array:
        first, weights = kernel(mean, sd)
        ends = np.arange(size)[:, None] + first + np.arange(len(weights))
        return np.einsum(
            "stn,t->ns", (ends % size if wraps else ends)[..., None] == range(size), weights
        )

    def step(self, belief: Array, turn: float, step: complex, counts: Array) -> Array:
        bins = self.headings / (2 * np.pi)
        sd = self.observer.step_sd * abs(step) / CELL
        belief = (
            self.transition(self.headings, turn * bins, self.observer.turn_sd * bins, True) @ belief
        )
        for heading, table in enumerate(belief.reshape(-1, self.side, self.side)):
            move = step * np.exp(1j * heading / bins) / CELL
            x, y = (self.transition(self.side, part, sd, False) for part in (move.real, move.imag))
            table[:] = x @ table @ y.T
        log_likelihood = (self.log_brightness @ counts).reshape(
            belief.shape
        ) - self.observer.views.total
        belief = belief * np.exp(log_likelihood - log_likelihood.max())
        return belief / belief.sum()

    def noisy_image(self, position: complex, heading: float, rng: np.random.Generator) -> Array:
        """From the nearest state's stored image, so the baseline pays for no rendering."""
        state = self.observer.placed_at(position, heading).argmax()
        return rng.poisson(self.observer.eye.gain * np.exp(self.log_brightness[state]))


def largest_gap(plain: PlainFilter, room: Room, frames: int, rng: np.random.Generator) -> float:
    """The total variation between the two filters' posteriors, given the same inputs."""
    observer, path, gap = plain.observer, forage(room, RATS, frames, rng), 0.0
    ours = theirs = observer.lost()
    for position, heading, turn, step in zip(*path, *felt_motion(observer, path, rng), strict=True):
        seen = turn, step, glimpse(observer.eye, room, position, heading, rng)
        ours = perceive(observer, ours, *seen)
        theirs = plain.step(theirs, *seen)
        gap = max(gap, np.abs(ours - theirs).sum() / 2)
    return gap


def _steps(side: int, headings: int, gain: float, rng: np.random.Generator) -> Iterator[Row]:
    room, body = square(side * CELL), RATS.model_copy(update={"gain": gain})
    plain = PlainFilter(observer := Observer.of(room, body, CELL, headings))
    size, lost = f"{observer.lost().size:,} states, gain {gain:g}", observer.lost()
    path, goals = forage(room, body, 1000, rng), room.random_points(20, rng)

    def plain_step(homing: bool = False) -> None:
        way = way_home(lost, 0.3j - observer.grid.points) if homing else 1j
        plain.step(lost, np.angle(way), body.stride + 0j, plain.noisy_image(0j, 0.0, rng))

    def homing() -> int:
        """The same seed gives the same number of frames."""
        same, start = generator(0), observer.placed_at(0j, 0)
        return sum(home(observer, start, room, (0j, 0.0), goal, 100, same)[1] for goal in goals)

    follow = partial(walk, observer, room, path, rng)
    row = compare("observer's step on a path", size, follow, BASELINE, plain_step, 1000, 5)
    yield row | {"error": largest_gap(plain, room, 30, rng)}
    closed_loop = "observer's step in closed-loop homing"
    yield compare(closed_loop, size, homing, BASELINE, partial(plain_step, True), homing())


def _an_l_shape(rng: np.random.Generator) -> Row:
    def session(room: Room) -> None:
        walk(Observer.of(room, RATS, CELL, 48), room, forage(room, RATS, 2000, rng), rng)

    corners = np.array([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]) / 3**0.5
    ours = partial(session, Room.of(Shape(corners=corners.tolist()), RATS.wall_height))
    return compare(
        "an L-shaped room",
        "2,000 frames",
        ours,
        "a square of its area",
        partial(session, square(1)),
    )


def _beside_peers(rng: np.random.Generator) -> Iterator[Row]:
    room, body = square(1), RATS.model_copy(update={"time_step": 0.02})
    paths = "foraging path", "1,000 steps", lambda: forage(room, body, 1000, rng)
    floor = Floor.of(room, 0.025)
    cells = Population.of(0.3, room.random_points(CELLS, rng), rng)
    maps = cells.grid_rates(floor.points.ravel()).reshape(CELLS, *floor.points.shape).astype(float)
    scores = "gridness", f"{CELLS} maps of 40 × 40", lambda: grid_scores(maps, floor.spacing)
    if not (find_spec("ratinabox") and find_spec("spatial_maps")):
        yield from (alone(*paths), alone(*scores))
        return
    import ratinabox
    import spatial_maps

    rat = ratinabox.Agent(ratinabox.Environment(), {"dt": 0.02})
    yield compare(*paths, "ratinabox", lambda: [rat.update() for _ in range(1000)])
    yield compare(*scores, "spatial-maps", lambda: [spatial_maps.gridness(m) for m in maps])


def rows(seed: int) -> Iterator[Row]:
    rng = generator(seed)
    for side, headings, gain in [(20, 48, RATS.gain), (20, 48, 1), (25, 4, RATS.gain)]:
        yield from _steps(side, headings, gain, rng)
    yield alone("rendering", "19,200 views", lambda: Observer.of(square(1), RATS, CELL, 48))
    yield _an_l_shape(rng)
    yield from _beside_peers(rng)
