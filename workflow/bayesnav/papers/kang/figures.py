"""The model's side of the abstract's panels B to H."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned
from bayesnav.rooms import figures
from bayesnav.rooms.tour_figures import stills


def tour(results: Folder) -> Iterator[Captioned]:
    yield stills(dict(np.load(results.path / "tour.npz")))


PANELS: list[tuple[str, str, Callable[[Folder], Iterator[Captioned]]]] = [
    ("B", "bellmund2020", tour),
    ("C", "bellmund2020", partial(figures.effects, measures=["homing_error"])),
    ("D", "krupic2015", figures.maps),
    (
        "E",
        "krupic2015",
        partial(figures.effects, measures=["gridness", "field_size", "field_length"]),
    ),
    ("F", "hartley2004", figures.responses),
    ("F", "okeefe1996", figures.maps),
    ("G", "chen2015", figures.effects),
    ("H", "barry2007", partial(figures.effects, measures=["grid_rescaling", "map_tethering"])),
]


def draw(results: Folder, originals: list[Folder]) -> list[Captioned]:
    shipped = {folder.name: folder for folder in originals}
    panels = [
        replace(
            item,
            name=f"{letter}_{name}",
            table=f"../../{name}/{item.table}",
            caption=f"The abstract's panel {letter}, {shipped[name].title}. {item.caption}",
        )
        for letter, name, panel in PANELS
        if name in shipped
        for item in panel(shipped[name])
    ]
    return [figures.resolution(results["resolution"]), *panels]
