"""One run of foraging, in a familiar room and then in each deformed one: beliefs and cells."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.comparisons import Row
from bayesnav.rooms.conditions import AXES, LEAST_SLOPE, Condition, halves, rooms_of
from bayesnav.rooms.geometry import Room, as_pairs, confined, stretched
from bayesnav.rooms.maps import Floor, are_flat, best_scale, correlations, grid_scores
from bayesnav.rooms.observer import SETTLING, Observer, Path, follow
from bayesnav.rooms.paths import forage
from bayesnav.rooms.population import CELLS, Population, fisher_information, fit_warp, warped
from bayesnav.rooms.settings import Experiment

SECTORS = 12  # of heading, when frames are matched


class Session(NamedTuple):
    """Maps are drawn at the true position, while the cells follow the believed one."""

    condition: Condition
    floor: Floor
    frames: pd.DataFrame
    rates: dict[tuple[str, str], Array]  # by type of cell and code
    maps: dict[tuple[str, str], Array]
    sharp: dict[str, Array]  # by type of cell, the maps of an observer that knows where it is

    def is_flat(self, cells: str, code: str, places: Array | slice = slice(None)) -> bool:
        """As when a room looks alike from many places, so that the mean belief hardly moves."""
        points, early = _points(self.frames), np.arange(len(self.frames)) < len(self.frames) / 2
        first, second = (
            self.floor.maps(points, self.rates[cells, code], half)[:, places]
            for half in (early, ~early)
        )
        return are_flat(first, second, self.sharp[cells][:, places])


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
        positions[outside] = [confined(room, point) for point in positions[outside]]
        yield Path(positions, np.angle(stretched(np.exp(1j * bout.headings), factors)))


def _in_familiar_room(session: Session) -> Iterator[Row]:
    condition, frames, floor = session.condition, session.frames, session.floor
    yield condition.row("coverage", frames.covered.mean())
    for part, rows in halves(condition.room, frames.x.to_numpy()).items():
        yield condition.row("posterior_sd", np.sqrt(frames.var_x + frames.var_y)[rows].mean(), part)
    for part, places in halves(condition.room, floor.axes[0]).items():
        for code in ("warped", "unwarped"):
            scores = pd.DataFrame(grid_scores(session.maps["grid", code][:, places], floor.spacing))
            if session.is_flat("grid", code, places):
                scores *= np.nan
            yield from (
                condition.row(name, mean, part, code) for name, mean in scores.mean().items()
            )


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
    maps["information_x"], maps["information_y"], _ = fisher_information(session.frames, floor)
    table = pd.DataFrame(as_pairs(floor.points[floor.inside]), columns=[*AXES])
    for code in ("warped", "unwarped"):
        (gridness,) = grid_scores(session.maps["grid", code][:1], floor.spacing)["gridness"]
        table[f"gridness_{code}"] = np.nan if session.is_flat("grid", code) else gridness
    return table.assign(**session.condition.names, **{k: v[floor.inside] for k, v in maps.items()})


def run_foraging(
    experiment: Experiment,
    observer: Observer,
    conditions: list[Condition],
    track: list[Path] | None,
    rng: np.random.Generator,
) -> tuple[list[Row], pd.DataFrame]:
    """The measures, and example maps. The code is fitted in the familiar room, and then kept."""
    smallest = min(shape.area for shape in experiment.shapes.values())
    spacing = experiment.observer.grid_spacing or np.sqrt(smallest) / 3
    regular = Population.of(spacing, conditions[0].room.random_points(CELLS, rng), rng)
    rows: list[Row] = []
    tables, familiar = [], None
    for condition in conditions:
        paths = paths_in(condition.room, experiment, track, rng)
        frames = pd.concat(follow(observer, condition.room, path, rng)[SETTLING:] for path in paths)
        frames = frames.reset_index(drop=True)
        floor = Floor.of(condition.room, experiment.cell_size / 2)
        if familiar is None:
            phi = fit_warp(fisher_information(frames, floor), floor), floor
        believed, rates = _points(frames, "believed_"), {}
        for code, cells, points in (
            (
                "warped",
                regular._replace(centres=warped(regular.centres, *phi)),
                warped(believed, *phi),
            ),
            ("unwarped", regular, believed),
        ):
            rates["grid", code] = cells.grid_rates(points)
            rates["place", code] = cells.place_rates(points)
        maps = {key: floor.maps(_points(frames), values) for key, values in rates.items()}
        true = _points(frames)
        sharp = {
            "grid": floor.maps(true, regular.grid_rates(true)),
            "place": floor.maps(true, regular.place_rates(true)),
        }
        session = Session(condition, floor, frames, rates, maps, sharp)
        tables.append(_map_table(session))
        if familiar is None:
            familiar = session
            rows += _in_familiar_room(session)
        else:
            rows += _in_deformed_room(familiar, session, experiment.observer.contact)
    return rows, pd.concat(tables)
