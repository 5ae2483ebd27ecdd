"""Convex rooms, and the grid of cells inside one. A point is the complex number x + iy."""

from typing import NamedTuple, Self

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.rooms.settings import Shape

CONTRAST = 0.25  # of walls, as the root mean square over their colours


def dot(a: Array, b: Array) -> Array:
    return (a * np.conj(b)).real


def as_pairs(points: Array | list[complex]) -> Array:
    return np.stack([np.real(points), np.imag(points)], -1)


class Room(NamedTuple):
    """Centred on its bounding box, so that a deformed room shares the familiar one's origin."""

    corners: Array
    normals: Array  # of the walls, outward
    offsets: Array  # of the walls from the origin, along their normals
    seams: Array  # where each panel starts. Only the eye tells a wall's panels apart
    first_panels: Array  # of each wall, and then the number of panels
    colours: Array  # of the panels
    height: float

    @classmethod
    def of(cls, shape: Shape, usual_height: float) -> Self:
        seams = np.array(shape.outline) - centre(shape)
        corners, first_panels = seams[shape.wall_starts], np.array([*shape.wall_starts, len(seams)])
        sides = np.roll(corners, -1) - corners
        normals = -1j * sides / np.abs(sides)
        # Equally bright hues, so that no wall stands out more against the floor or the sky.
        hues = np.arange(len(corners))[:, None] / len(corners) + np.arange(3) / 3
        hues = hues.repeat(np.diff(first_panels), 0)
        colours = np.array(shape.colours or 0.5 + CONTRAST * np.sqrt(2) * np.cos(2 * np.pi * hues))
        height = float(shape.wall_height or usual_height)
        return cls(corners, normals, dot(corners, normals), seams, first_panels, colours, height)

    @property
    def extent(self) -> Array:
        return np.ptp(as_pairs(self.corners), axis=0)

    def clearances(self, points: Array) -> Array:
        """From each point to each wall. Negative beyond it."""
        return self.offsets - dot(np.asarray(points)[..., None], self.normals)

    def contains(self, points: Array, margin: float = 0) -> Array:
        return self.clearances(points).min(-1) > margin

    def facing_walls(self, axis: int) -> tuple[int, int]:
        """The walls at the low and the high end of an axis."""
        outward = as_pairs(self.normals)[:, axis]
        return int(outward.argmin()), int(outward.argmax())

    def middle(self) -> float:
        """The x that splits the room into a left and a right half of equal area."""
        points = lattice(self.extent, np.array([1000, 200]))
        return np.median(points[self.contains(points)].real)

    def random_points(self, count: int, rng: np.random.Generator, inset: float = 0.9) -> Array:
        """Uniform over the room, shrunk about its middle to `inset` of its size."""
        hub, first, second = self.corners.mean(), self.corners, np.roll(self.corners, -1)
        areas = np.abs(((first - hub).conj() * (second - hub)).imag)
        wall = rng.choice(len(areas), count, p=areas / areas.sum())
        rim = first[wall] + rng.random(count) * (second - first)[wall]
        return hub + inset * np.sqrt(rng.random(count)) * (rim - hub)


def centre(shape: Shape) -> complex:
    pairs = as_pairs(shape.outline)
    return complex(*(pairs.min(0) + pairs.max(0)) / 2)


def stretched(points: Array, factors: Array) -> Array:
    return points.real * factors[0] + 1j * points.imag * factors[1]


def lattice(extent: Array, counts: Array) -> Array:
    """The centres of the cells that tile a box about the origin, indexed by x and then y."""
    x, y = ((np.arange(n) + 0.5 - n / 2) * side / n for side, n in zip(extent, counts, strict=True))
    return x[:, None] + 1j * y


@compiled
def confined(room: Room, point: complex) -> complex:
    """Push a point back inside, so that a walker slides along a wall."""
    gap = 1e-3 * np.abs(room.corners[0])
    for _ in range(100):
        beyond = (point * np.conj(room.normals)).real - room.offsets
        wall = beyond.argmax()
        if beyond[wall] < -gap / 2:
            break
        point -= (beyond[wall] + gap) * room.normals[wall]
    return point


class Grid(NamedTuple):
    """The cells whose centres are inside a room. In a convex room each row of them is unbroken."""

    points: Array
    spacing: Array  # along x and y
    moved: Array  # axis × number of cells moved, from the most negative × cell: where it ends up

    @classmethod
    def of(cls, room: Room, cell: float) -> Self:
        counts = np.maximum(np.round(room.extent / cell).astype(int), 1)
        points = lattice(room.extent, counts)
        inside = room.contains(points, margin=1e-6 * cell)
        cells = np.cumsum(inside).reshape(counts) - 1
        moves = np.arange(-max(counts), max(counts) + 1)
        x, y = np.nonzero(inside)

        def stopped_by_walls(places: Array, lines: Array, axis: int) -> Array:
            first = inside.argmax(axis)[lines]
            return np.clip(places + moves[:, None], first, first + inside.sum(axis)[lines] - 1)

        moved = [cells[stopped_by_walls(x, y, 0), y], cells[x, stopped_by_walls(y, x, 1)]]
        return cls(points[inside], room.extent / counts, np.array(moved, np.uint32))
