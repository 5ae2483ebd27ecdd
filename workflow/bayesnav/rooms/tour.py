"""One short walk from a known start, with the belief that each set of senses gives."""

from typing import Any

import numpy as np

from bayesnav.rooms.conditions import observer_of, rooms_of
from bayesnav.rooms.filter import over_cells
from bayesnav.rooms.foraging import paths_in
from bayesnav.rooms.observer import Path, felt_motion, perceive
from bayesnav.rooms.paths import joined, led
from bayesnav.rooms.settings import Experiment
from bayesnav.rooms.vision import photons, render

SENSES = {"self_motion": (False, True), "vision": (True, False), "both": (True, True)}
FRAMES = 60  # at most, of those that are kept


def tour(
    experiment: Experiment, track: list[Path] | None, rng: np.random.Generator
) -> dict[str, Any]:  # arrays, but mypy would match them to savez's allow_pickle
    """Leftward along the last believed room and partly back, or along the track's longest bout."""
    room = rooms_of(experiment)[[*experiment.conditions][-1]]
    observer, width = observer_of(experiment, room), room.extent[0]
    if track is None:
        start, turn, end = room.nearest_inside(
            width * np.array([0.35, -0.3, 0.1]) + 0j, room.usual_margin
        )
        path = joined(led(observer, start, turn), led(observer, turn, end))
    else:
        longest = max(paths_in(room, experiment, track, rng), key=lambda bout: len(bout.positions))
        path = Path(*(values[:FRAMES] for values in longest))
    beliefs = dict.fromkeys(SENSES, observer.placed_at(path.positions[0], path.headings[0]))
    every, frames = -(-len(path.positions) // FRAMES), []
    for frame, (position, heading, *felt) in enumerate(
        zip(*path, *felt_motion(observer, path, rng), strict=True)
    ):
        view = render(room, observer.eye, position, heading)
        counts = photons(view, observer.eye.gain, rng)
        for name, (sees, feels_motion) in SENSES.items():
            limited = observer._replace(sees=sees, feels_motion=feels_motion)
            beliefs[name] = perceive(limited, beliefs[name], *felt, counts)
        if frame % every == 0:
            frames.append(
                [
                    position,
                    heading,
                    *(x.reshape(observer.eye.rows, -1, 3) for x in (view, counts)),
                    *map(over_cells, beliefs.values()),
                ]
            )
    names = ["positions", "headings", "views", "counts", *SENSES]
    arrays = dict(zip(names, map(np.array, zip(*frames, strict=True)), strict=True))
    return arrays | {"points": observer.grid.points, "panels": np.array([room.starts, room.ends])}
