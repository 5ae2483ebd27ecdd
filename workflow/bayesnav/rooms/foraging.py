"""One run of foraging, in a familiar room and then in each deformed one: beliefs and cells."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.comparisons import Row
from bayesnav.core.errors import InputError
from bayesnav.rooms.conditions import AXES, LEAST_SLOPE, Condition, halves, observer_of, rooms_of
from bayesnav.rooms.geometry import Room, as_pairs, stretched
from bayesnav.rooms.grid import longest_detour
from bayesnav.rooms.maps import Floor, are_flat, best_scale, correlations, grid_scores
from bayesnav.rooms.observer import SETTLING, Observer, Path, follow
from bayesnav.rooms.paths import forage
from bayesnav.rooms.population import (
    CELLS,
    Population,
    fisher_information,
    fit_warp,
    mean_information,
    warped,
)
from bayesnav.rooms.settings import Experiment

SECTORS = 12  # of heading, when frames are matched


class Session(NamedTuple):
    """Maps are drawn at the true position, while the cells follow the believed one."""

    condition: Condition
    floor: Floor
    frames: pd.DataFrame
    rates: dict[tuple[str, str], Array]  # by type of cell and code
    maps: dict[tuple[str, str], Array]
    tuning: dict[tuple[str, str], Array]  # the maps of an observer that knows where it is
    beliefs: Array  # frame × cell, if they are kept

    def is_flat(self, cells: str, code: str, places: Array | slice = slice(None)) -> bool:
        """As when a room looks alike from many places, so that the mean belief hardly moves."""
        points, early = _points(self.frames), np.arange(len(self.frames)) < len(self.frames) / 2
        first, second = (
            self.floor.maps(points, self.rates[cells, code], half)[:, places]
            for half in (early, ~early)
        )
        return are_flat(first, second, self.tuning[cells, "unwarped"][:, places])


def _points(frames: pd.DataFrame, prefix: str = "") -> Array:
    return frames[f"{prefix}x"].to_numpy() + 1j * frames[f"{prefix}y"].to_numpy()


def paths_in(
    room: Room, experiment: Experiment, track: list[Path] | None, rng: np.random.Generator
) -> Iterator[Path]:
    """A forager's path, or the recorded bouts stretched from the first shape to this room."""
    if track is None:
        yield forage(room, experiment.observer, experiment.frames, rng)
    factors = room.extent / next(iter(rooms_of(experiment).values())).extent
    for bout in track or []:
        positions = stretched(bout.positions, factors)
        outside = ~room.contains(positions)
        positions[outside] = room.nearest_inside(positions[outside])
        if longest_detour(positions, room) > 0.1 * room.floor.area**0.5:
            raise InputError("the track passes through a wall. Check each shape against it.")
        yield Path(positions, np.angle(stretched(np.exp(1j * bout.headings), factors)))


def _in_familiar_room(session: Session) -> Iterator[Row]:
    condition, frames, floor = session.condition, session.frames, session.floor
    yield condition.row("coverage", frames.covered.mean())
    for part, rows in halves(condition.room, frames.x.to_numpy()).items():
        yield condition.row("posterior_sd", np.sqrt(frames.var_x + frames.var_y)[rows].mean(), part)
    for part, places in halves(condition.room, floor.axes[0]).items():
        for code in ("warped", "unwarped"):
            for prefix, maps in {"": session.maps, "tuning_": session.tuning}.items():
                scores = pd.DataFrame(grid_scores(maps["grid", code][:, places], floor.spacing))
                if not prefix and session.is_flat("grid", code, places):
                    scores *= np.nan
                for name, mean in scores.mean().items():
                    yield condition.row(prefix + name, mean, part, code)


def _belief_slopes(frames: pd.DataFrame) -> Array:
    return np.array([ratio(frames[a].cov(frames[f"believed_{a}"]), frames[a].var()) for a in AXES])


def matched_by_last_wall(session: Session, axis: int, contact: float) -> Array:
    """Weights for the frames after touching the low wall, and for those after the high one.

    Both sets get the same mix of positions and headings. Otherwise frames near a wall, and facing
    away from it, would pass for tethered to it.
    """
    room, frames = session.condition.room, session.frames
    clearances = room.clearances(points := _points(frames))
    last = pd.Series(clearances.argmin(1)).where(clearances.min(1) < contact).ffill().to_numpy()
    after = np.array([last == wall for wall in room.facing_walls(axis)])
    sector = (frames.heading.to_numpy() * SECTORS / 360).astype(int) % SECTORS
    stratum = Floor.of(room, 2 * session.floor.spacing.mean()).flat_index(points) * SECTORS + sector
    counts = np.array([np.bincount(stratum, side)[stratum] for side in after])
    return after * counts.min(0) / counts.clip(min=1)


def _tethering(familiar: Session, session: Session, axis: int, contact: float) -> Iterator[Row]:
    """The share of grid maps that fit the familiar map, laid against one wall, better after
    touching that wall than after touching the opposite one.
    """
    condition, floor, points = session.condition, session.floor, _points(session.frames)
    weights = matched_by_last_wall(session, axis, contact)
    for code in ("warped", "unwarped"):
        after = [floor.maps(points, session.rates["grid", code], side) for side in weights]
        advantages = []
        for side, sign in enumerate((1, -1)):
            axes = [along / k for along, k in zip(floor.axes, condition.stretch, strict=True)]
            axes[axis] = floor.axes[axis] + sign * condition.growth[axis] / 2
            aligned = familiar.floor.resampler(familiar.maps["grid", code])(*axes)
            advantages += [
                *correlations(after[side], aligned) - correlations(after[1 - side], aligned)
            ]
        share = (pd.Series(advantages).dropna() > 0).mean()
        if familiar.is_flat("grid", code) or session.is_flat("grid", code):
            share = np.nan
        yield condition.row("map_tethering", share, AXES[axis], code)


def _in_deformed_room(familiar: Session, session: Session, contact: float) -> Iterator[Row]:
    condition = session.condition
    usual, slopes = _belief_slopes(familiar.frames), _belief_slopes(session.frames)
    yield from condition.scaling("belief", ratio(usual, slopes * (usual > LEAST_SLOPE)))
    for (cells, code), maps in session.maps.items():
        template, scale = (familiar.maps[cells, code], familiar.floor), np.full(2, np.nan)
        if not (familiar.is_flat(cells, code) or session.is_flat(cells, code)):
            scale = best_scale(*template, maps, session.floor, condition.stretch)
        yield from condition.scaling(cells, scale, code)
    for axis in np.flatnonzero(condition.growth).tolist():
        yield from _tethering(familiar, session, axis, contact)


def _map_table(session: Session) -> pd.DataFrame:
    """The information about x and y, and the first cell of each type."""
    floor = session.floor
    maps = {f"{cells}_{code}": maps[0] for (cells, code), maps in session.maps.items()}
    maps["grid_tuning"] = session.tuning["grid", "warped"][0]
    maps["information_x"], maps["information_y"], _ = fisher_information(session.frames, floor)
    table = pd.DataFrame(as_pairs(floor.points[floor.inside]), columns=[*AXES])
    for code in ("warped", "unwarped", "tuning"):
        (gridness,) = grid_scores(maps[f"grid_{code}"][None], floor.spacing)["gridness"]
        is_flat = code != "tuning" and session.is_flat("grid", code)
        table[f"gridness_{code}"] = np.nan if is_flat else gridness
    return table.assign(**session.condition.names, **{k: v[floor.inside] for k, v in maps.items()})


def usual_information(experiment: Experiment, rng: np.random.Generator) -> float:
    """c, from the first room. With one for all, a room that is harder to see gets larger fields."""
    room = rooms_of(experiment)[next(iter(experiment.conditions))]
    frames = follow(
        observer_of(experiment, room), room, forage(room, experiment.observer, 1500, rng), rng
    )
    floor = Floor.of(room, experiment.cell_size / 2)
    return mean_information(fisher_information(frames[SETTLING:], floor), floor)


def sessions(
    experiment: Experiment,
    observer: Observer,
    conditions: list[Condition],
    track: list[Path] | None,
    constant: float,
    rng: np.random.Generator,
    keep_beliefs: bool = False,
) -> Iterator[Session]:
    """The code is fitted in the first condition, the familiar room, and then kept."""
    smallest = min(shape.area for shape in experiment.shapes.values())
    spacing = experiment.observer.grid_spacing or np.sqrt(smallest) / 3
    regular = Population.of(spacing, conditions[0].room.random_points(CELLS, rng), rng)
    for condition in conditions:
        paths = list(paths_in(condition.room, experiment, track, rng))
        masses = [
            np.empty((keep_beliefs * len(own.positions), len(observer.grid.points)))
            for own in paths
        ]
        bouts = (
            follow(observer, condition.room, path, rng, experiment.dark_frames, mass)[SETTLING:]
            for path, mass in zip(paths, masses, strict=True)
        )
        frames, floor = (
            pd.concat(bouts, ignore_index=True),
            Floor.of(condition.room, experiment.cell_size / 2),
        )
        if condition is conditions[0]:
            phi = fit_warp(fisher_information(frames, floor), floor, constant), floor

        def rates_at(points: Array, phi: tuple[Array, Floor] = phi) -> dict[tuple[str, str], Array]:
            codes = {
                "warped": (
                    regular._replace(centres=warped(regular.centres, *phi)),
                    warped(points, *phi),
                ),
                "unwarped": (regular, points),
            }
            rates = {("grid", code): cells.grid_rates(x) for code, (cells, x) in codes.items()}
            return rates | {
                ("place", code): cells.place_rates(x) for code, (cells, x) in codes.items()
            }

        rates = rates_at(_points(frames, "believed_"))
        maps = {key: floor.maps(_points(frames), values) for key, values in rates.items()}
        tuning = {
            key: np.where(floor.inside, values.reshape(-1, *floor.inside.shape), np.nan).astype(
                float
            )
            for key, values in rates_at(floor.points.ravel()).items()
        }
        beliefs = np.concatenate([mass[SETTLING:] for mass in masses])
        yield Session(condition, floor, frames, rates, maps, tuning, beliefs)


def run_foraging(
    experiment: Experiment, every: Iterator[Session]
) -> tuple[list[Row], pd.DataFrame]:
    """The measures, and example maps."""
    familiar = next(every)
    rows, tables = list(_in_familiar_room(familiar)), [_map_table(familiar)]
    for session in every:
        rows += _in_deformed_room(familiar, session, experiment.observer.contact)
        tables.append(_map_table(session))
    return rows, pd.concat(tables)
