"""Rooms, and what their walls stop. A point is the complex number x + iy."""

from typing import NamedTuple, Self

import numpy as np
import shapely

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.rooms.floors import floor_of
from bayesnav.rooms.shapes import Shape

CONTRAST = 0.25  # of walls, as the root mean square over their colours


def dot(a: Array, b: Array) -> Array:
    return (a * np.conj(b)).real


def as_pairs(points: Array | list[complex]) -> Array:
    return np.stack([np.real(points), np.imag(points)], -1)


def as_points(geometry: shapely.Geometry) -> Array:
    return shapely.get_coordinates(geometry) @ [1, 1j]


class Room(NamedTuple):
    """Centred on its bounding box, so that a deformed room shares the familiar one's origin."""

    starts: Array  # of the panels: first those of the walls, in order, and then the obstacles'
    ends: Array
    colours: Array
    first_panels: Array  # of each wall, and then the number of the walls' panels
    height: float
    floor_bytes: Array  # as compiled code can hold no polygon

    @classmethod
    def of(cls, shape: Shape, usual_height: float) -> Self:
        outline, *obstacles = (
            np.array(own) - centre(shape)
            for own in (shape.outline, *(o.outline for o in shape.obstacles))
        )
        first_panels = np.array([*shape.wall_starts, len(outline)])
        # Equally bright hues, so that no wall stands out more against the floor or the sky.
        hues = (
            np.arange(len(shape.wall_starts))[:, None] / len(shape.wall_starts) + np.arange(3) / 3
        )
        walls = np.array(shape.colours or 0.5 + CONTRAST * np.sqrt(2) * np.cos(2 * np.pi * hues))
        colours = [walls if len(walls) == len(outline) else walls.repeat(np.diff(first_panels), 0)]
        colours += [np.tile(own.colour, (len(own.outline), 1)) for own in shape.obstacles]
        return cls(
            np.concatenate([outline, *obstacles]),
            np.concatenate([np.roll(ring, -1) for ring in (outline, *obstacles)]),
            np.concatenate(colours),
            first_panels,
            float(shape.wall_height or usual_height),
            np.frombuffer(floor_of(outline, obstacles).wkb, np.uint8).copy(),
        )

    @property
    def floor(self) -> shapely.Polygon:
        return shapely.from_wkb(self.floor_bytes.tobytes())

    @property
    def extent(self) -> Array:
        return np.ptp(as_pairs(self.starts[: self.first_panels[-1]]), axis=0)

    @property
    def walls(self) -> list[shapely.LineString]:
        spans = zip(self.first_panels[:-1], self.first_panels[1:], strict=True)
        return [
            shapely.LineString(as_pairs([*self.starts[a:b], self.ends[b - 1]])) for a, b in spans
        ]

    @property
    def usual_margin(self) -> float:
        """A tenth of the way to the middle, in a square or a circle."""
        return 0.2 * self.floor.area / self.floor.length

    def inner(self, margin: float) -> shapely.Geometry:
        return self.floor.buffer(-margin, join_style="mitre") if margin else self.floor

    def clearances(self, points: Array) -> Array:
        """From each point to each wall."""
        return shapely.distance(shapely.points(as_pairs(points))[..., None], self.walls)

    def contains(self, points: Array, margin: float = 0) -> Array:
        return shapely.contains_xy(self.inner(margin), np.real(points), np.imag(points))

    def nearest_inside(self, points: Array, margin: float = 0) -> Array:
        inner = self.inner(margin or self.usual_margin / 50)
        return as_points(shapely.shortest_line(inner, shapely.points(as_pairs(points))))[::2]

    def facing_walls(self, axis: int) -> tuple[int, int]:
        """The walls at the low and the high end of an axis."""
        middles = shapely.get_coordinates(shapely.centroid(self.walls))[:, axis]
        return int(middles.argmin()), int(middles.argmax())

    def beside_walls(self, walls: Array, shares: Array) -> Array:
        """Just off each of these walls, so far along it."""
        on_them = shapely.line_interpolate_point(
            np.take(self.walls, walls), shares, normalized=True
        )
        return self.nearest_inside(as_points(on_them), self.usual_margin)

    def middle(self) -> float:
        """The x that splits the room into a left and a right half of equal area."""
        points = lattice(self.extent, np.array([400, 100]))
        return np.median(points[self.contains(points)].real)

    def random_points(self, count: int, rng: np.random.Generator) -> Array:
        """Uniform over the floor, but not at its walls."""
        found = np.empty(0, complex)
        while len(found) < count:
            points = rng.uniform(-0.5, 0.5, (4 * count, 2)) @ (self.extent * [1, 1j])
            found = np.r_[found, points[self.contains(points, self.usual_margin)]]
        return found[:count]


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
def first_hit(room: Room, position: complex, ray: complex) -> tuple[int, float]:
    """The panel that a ray meets, and after how many of its lengths. A card covers its wall."""
    first, reach = -1, np.inf
    for panel in range(len(room.starts)):
        offset, side = room.starts[panel] - position, room.ends[panel] - room.starts[panel]
        crossing = (ray.conjugate() * side).imag
        lengths = (offset.conjugate() * side).imag / crossing
        along = (offset.conjugate() * ray).imag / crossing
        if 0 < lengths < reach * (1 + 1e-6) and -1e-9 <= along <= 1 + 1e-9:
            first, reach = panel, lengths
    return first, reach


@compiled
def moved(room: Room, position: complex, step: complex, rebound: bool) -> tuple[complex, complex]:
    """Where a step ends, and its last direction. At a wall it rebounds, or else slides along."""
    for _ in range(6):
        panel, reach = first_hit(room, position, step)
        if reach > 1.001:
            return position + step, step
        along = room.ends[panel] - room.starts[panel]
        along /= abs(along)
        position += step * reach * 0.99  # short of the wall, so as to stay on this side of it
        rest = step * max(1 - reach * 0.99, 0.01) * along.conjugate()
        step = along * (rest.conjugate() if rebound else rest.real)
    return position, step


@compiled
def in_sight(room: Room, points: Array, others: Array) -> Array:
    """Point × other: whether no wall stands between them."""
    result = np.empty((len(points), len(others)), np.bool_)
    for i in range(len(points)):
        for j in range(len(others)):
            result[i, j] = first_hit(room, points[i], others[j] - points[i])[1] > 1
    return result
