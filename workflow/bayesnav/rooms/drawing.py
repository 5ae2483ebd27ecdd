"""An experiment's figures and its animation."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Animation, Captioned
from bayesnav.rooms import figures
from bayesnav.rooms.people import figures as people
from bayesnav.rooms.tour_figures import save_animation, stills


def draw(results: Folder) -> Iterator[Captioned | Animation]:
    tour = dict(np.load(results.path / "tour.npz"))
    if results.settings["design"]:
        yield from (*people.side_by_side(results), *people.end_points(results))
    yield from (*figures.effects(results), *figures.responses(results), *figures.maps(results))
    yield stills(tour)
    yield Animation("tour.gif", partial(save_animation, tour))
