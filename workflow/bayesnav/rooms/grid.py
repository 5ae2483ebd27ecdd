"""The cells of a room's floor, and the shortest way from each to a goal."""

from typing import NamedTuple, Self

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, shortest_path

from bayesnav.core.arrays import Array
from bayesnav.rooms.geometry import Room, as_pairs, as_points, in_sight, lattice


class Grid(NamedTuple):
    """The cells whose centres are on the floor."""

    points: Array
    spacing: Array  # along x and y
    # Axis × number of cells moved, from the most negative × cell: where it ends up. Through a
    # wall, that is one past the last cell.
    moved: Array

    @classmethod
    def of(cls, room: Room, cell: float) -> Self:
        counts = np.maximum(np.round(room.extent / cell).astype(int), 1)
        points = lattice(room.extent, counts)
        inside = room.contains(points, margin=1e-6 * cell)
        nowhere, floor = inside.sum(), room.floor
        cells = np.pad(
            np.where(inside, np.cumsum(inside).reshape(counts) - 1, nowhere),
            1,
            constant_values=nowhere,
        )
        points, spacing = points[inside], room.extent / counts

        def moves(axis: int, sign: int) -> list[Array]:
            ends = points + sign * spacing[axis] * 1j**axis
            is_open = shapely.contains(
                floor, shapely.linestrings(as_pairs(np.stack([points, ends], 1)))
            )
            neighbour = np.roll(cells, -sign, axis)[1:-1, 1:-1][inside]
            after = np.append(np.where(is_open, neighbour, nowhere), nowhere)
            places = [after[:-1]]
            for _ in range(max(counts) - 1):
                places.append(after[places[-1]])
            return places

        moved = [[*moves(axis, -1)[::-1], np.arange(nowhere), *moves(axis, 1)] for axis in (0, 1)]
        return cls(points, spacing, np.array(moved, np.uint32))

    @property
    def is_connected(self) -> bool:
        """But for a few cells, as at a sharp corner."""
        n = len(self.points)
        neighbours = self.moved[:, self.moved.shape[1] // 2 + 1]
        axes, cells = np.nonzero(neighbours < n)
        links = coo_array((np.ones(len(cells)), (cells, neighbours[axes, cells])), (n, n))
        return int(np.bincount(connected_components(links, directed=False)[1]).max()) > 0.9 * n

    def as_map(self, values: Array, extent: Array) -> Array:
        """Values of the cells, on their last axis, as x × y over a box, with NaN off the floor."""
        places = ((as_pairs(self.points) + extent / 2) / self.spacing).astype(int)
        result = np.full((*values.shape[:-1], *np.round(extent / self.spacing).astype(int)), np.nan)
        result[..., *places.T] = values
        return result


def turning_points(room: Room) -> Array:
    """Just off each corner that juts into the room. A convex room has none."""
    margin = room.usual_margin
    while shapely.get_num_geometries(inner := room.inner(margin)) > 1:  # it has closed a gap
        margin /= 2
    corners, hull = np.unique(as_points(inner)), inner.convex_hull.buffer(-1e-3 * margin)
    return corners[shapely.contains_xy(hull, corners.real, corners.imag)]


def _legs(room: Room, nodes: Array) -> Array:
    return np.abs(nodes[:, None] - nodes) * in_sight(room, nodes, nodes)


def route(start: complex, end: complex, room: Room, turns: Array) -> list[complex]:
    """The corners of the shortest way, with its two ends."""
    nodes, stops = np.r_[start, end, turns], [0]
    if not len(turns):
        return [start, end]
    following = shortest_path(_legs(room, nodes), indices=1, return_predecessors=True)[1]
    while following[stops[-1]] > 1:
        stops.append(following[stops[-1]])
    return [*nodes[stops], end]


def longest_detour(positions: Array, room: Room) -> float:
    """How much longer a step of this path would be, had it gone round the walls."""
    steps, turns = np.stack([positions[:-1], positions[1:]], 1), turning_points(room)
    blocked = steps[~shapely.covers(room.floor, shapely.linestrings(as_pairs(steps)))]
    ways = (np.abs(np.diff(route(a, b, room, turns))).sum() - abs(b - a) for a, b in blocked)
    return max(ways, default=0)


def ways_to(goal: complex, room: Room, points: Array, turns: Array) -> Array:
    """From each point: the direction in which the shortest way starts, times its whole length."""
    if not len(turns):
        return goal - points
    nodes = np.r_[room.nearest_inside(np.array([goal])), turns]
    lengths = np.abs(nodes - points[:, None]) + shortest_path(_legs(room, nodes), indices=0)
    lengths[~in_sight(room, points, nodes)] = np.inf
    first, length = nodes[lengths.argmin(1)] - points, lengths.min(1)
    return np.exp(1j * np.angle(first)) * np.where(np.isfinite(length), length, np.abs(first))
