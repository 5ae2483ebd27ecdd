"""All that one run of foraging gives, as arrays and plots."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from bayesnav.core.arrays import Array, generator
from bayesnav.rooms.conditions import conditions_of, observer_of, refuse_a_coarse_grid
from bayesnav.rooms.foraging import sessions, usual_information
from bayesnav.rooms.geometry import Room
from bayesnav.rooms.observer import Path
from bayesnav.rooms.settings import Experiment


def _show(figure: Figure, maps: Array, room: Room, label: str) -> None:
    columns, (x, y) = min(len(maps), 6), room.extent / 2
    axes = figure.subplots(
        -(-len(maps) // columns), columns, squeeze=False, sharex=True, sharey=True
    )
    for ax, own in zip(axes.flat, maps, strict=False):
        image = ax.imshow(
            own.T, origin="lower", extent=(-x, x, -y, y), vmin=0, vmax=np.nanmax(maps)
        )
        sides = np.array([room.starts, room.ends])
        ax.plot(sides.real, sides.imag, color="grey", lw=1)
    figure.colorbar(image, ax=axes, label=label)
    figure.supxlabel("Metres from the room's centre")


class Recording(NamedTuple):
    """Maps are x × y, and NaN off the floor. Their keys are like ("grid", "warped")."""

    familiar: str
    actual: str
    frames: pd.DataFrame  # the true pose, and the belief's mean and covariance
    beliefs: Array  # frame × x × y, over the familiar room
    rates: dict[tuple[str, str], Array]  # cell × frame
    rate_maps: dict[tuple[str, str], Array]  # cell × x × y, over the actual room
    tuning_curves: dict[tuple[str, str], Array]  # the same, were the position known
    rooms: tuple[Room, Room]  # familiar and actual

    def plot_rate_maps(self, cells: str = "grid", code: str = "warped") -> Figure:
        figure = Figure(figsize=(9, 6), layout="constrained")
        _show(figure, self.rate_maps[cells, code], self.rooms[1], "Rate")
        return figure

    def plot_belief(self, frame: int) -> Figure:
        """A red cross marks the true position."""
        figure = Figure(figsize=(4.5, 3.8), layout="constrained")
        _show(figure, self.beliefs[frame][None], self.rooms[0], "Probability")
        figure.axes[0].plot(*self.frames.iloc[frame][["x", "y"]], "rx")
        return figure


def recordings(experiment: Experiment, seed: int, track: list[Path] | None) -> Iterator[Recording]:
    """With the random numbers of the workflow's first run."""
    constant = usual_information(experiment, generator(seed, "code"))
    for conditions in conditions_of(experiment):
        observer = observer_of(experiment, conditions[0].room)
        refuse_a_coarse_grid(experiment, observer)
        rng = generator(seed, "foraging", conditions[0].familiar, "1")
        for own in sessions(experiment, observer, conditions, track, constant, rng, True):
            familiar, actual, believed, room = own.condition
            beliefs = observer.grid.as_map(own.beliefs, believed.extent)
            yield Recording(
                familiar,
                actual,
                own.frames,
                beliefs,
                own.rates,
                own.maps,
                own.tuning,
                (believed, room),
            )
