"""Grid and place cells whose Fisher information matches the observer's.

Cell i fires at fᵢ(φ(x)), where f is a regular code of information c. The warped code then has
information c·JᵀJ, with J the Jacobian of φ.
"""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.ndimage import map_coordinates
from scipy.sparse.linalg import splu

from bayesnav.core.arrays import Array
from bayesnav.rooms.geometry import as_pairs
from bayesnav.rooms.maps import Floor

CELLS = 24  # of each type
OUTSIDE = 1e-3  # the weight of places beyond the walls, where φ only has to exist


def fisher_information(frames: pd.DataFrame, floor: Floor) -> Array:
    """The mean posterior precision at each true position: maps of Ixx, Iyy and Ixy."""
    adjugate = np.array([frames.var_y, frames.var_x, -frames.cov_xy])
    precision = adjugate / (adjugate[0] * adjugate[1] - adjugate[2] ** 2)
    maps = floor.maps(frames.x.to_numpy() + 1j * frames.y.to_numpy(), precision, smoothing=3)
    return np.where(np.isnan(maps), precision.mean(1)[:, None, None], maps)


def mean_information(information: Array, floor: Floor) -> float:
    """The c at which the warp keeps this room's area."""
    xx, yy, xy = information
    return np.sqrt(xx * yy - xy**2)[floor.inside].mean()


def fit_warp(information: Array, floor: Floor, constant: float, rounds: int = 20) -> Array:
    """φ at each place, by least squares on J = R·√(I/c), where R is any local rotation.

    Rotations and φ are fitted in turn. `constant` is c.
    """
    xx, yy, xy = information
    root = np.sqrt(xx * yy - xy**2)
    norm = np.sqrt((xx + yy + 2 * root) * constant)
    columns = (xx + root + 1j * xy) / norm, (xy + 1j * (yy + root)) / norm  # of √(I/c)

    (nx, ny), weight = floor.inside.shape, np.where(floor.inside, 1, OUTSIDE).ravel()
    x_edges, y_edges = (
        sparse.eye_array(n - 1, n, k=1) - sparse.eye_array(n - 1, n) for n in (nx, ny)
    )
    edges = sparse.kron(x_edges, sparse.eye_array(ny)), sparse.kron(sparse.eye_array(nx), y_edges)
    middles = [abs(edge).tocsr() / 2 for edge in edges]
    difference = sparse.vstack(edges).tocsr()
    weighted = difference.T.multiply(
        np.concatenate([middle @ weight for middle in middles])
    ).tocsr()
    solver = splu((weighted @ difference + 1e-9 * sparse.eye_array(nx * ny)).tocsc())

    rotation = np.ones((nx, ny))
    for _ in range(rounds):
        steps = [
            middle @ (rotation * column * spacing).ravel()
            for middle, column, spacing in zip(middles, columns, floor.spacing, strict=True)
        ]
        warp = (solver.solve(as_pairs(weighted @ np.concatenate(steps))) @ [1, 1j]).reshape(nx, ny)
        along_x, along_y = np.gradient(warp, *floor.spacing)
        rotation = np.exp(1j * np.angle(along_x * columns[0].conj() + along_y * columns[1].conj()))
    return warp


def warped(points: Array, warp: Array, floor: Floor) -> Array:
    """φ between the places where it was fitted."""
    return points + map_coordinates(
        warp - floor.points, floor.places(points), order=1, mode="nearest"
    )


class Population(NamedTuple):
    """The regular code f. Grid cells share a spacing, and differ in phase and orientation."""

    spacing: float
    orientations: Array
    centres: Array  # of a field of each grid cell, and of each place cell

    @classmethod
    def of(cls, spacing: float, centres: Array, rng: np.random.Generator) -> Self:
        return cls(spacing, rng.uniform(0, np.pi / 3, len(centres)), centres)

    def grid_rates(self, points: Array) -> Array:
        """Three plane waves, 60° apart. Rates are cell × point, from 0 to 1."""
        offsets = (points - self.centres[:, None]) * np.exp(-1j * self.orientations[:, None])
        waves = 4 * np.pi / (np.sqrt(3) * self.spacing) * np.exp(1j * np.pi / 3 * np.arange(3))
        a, b, c = (np.cos((offsets * wave).real.astype(np.float32)) for wave in waves)
        return ((a + b + c + 1.5) / 4.5) ** 2

    def place_rates(self, points: Array) -> Array:
        return np.exp(
            -(np.abs(points - self.centres[:, None]) ** 2) / (2 * (self.spacing / 4) ** 2)
        )
