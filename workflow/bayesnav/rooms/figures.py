"""Maps, responses and effects: the model's side of the abstract's panels C to H."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from mpl_toolkits.axes_grid1.anchored_artists import AnchoredSizeBar

from bayesnav.core.arrays import Array
from bayesnav.reports import style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned
from bayesnav.reports.wording import fixed
from bayesnav.rooms.geometry import Room, as_pairs
from bayesnav.rooms.measures import MEASURES
from bayesnav.rooms.settings import Experiment

MAPS = {
    "information_x": "Information\nabout x",
    "information_y": "Information\nabout y",
    "grid_tuning": "Grid cell's\ntuning",
    "grid_warped": "Grid cell",
    "grid_unwarped": "Grid cell,\nunwarped",
    "place_warped": "Place cell",
    "place_unwarped": "Place cell,\nunwarped",
}
CODES = {"": style.BLUE, "warped": style.BLUE, "unwarped": style.GREY}


def floor_plan(ax: Axes, panels: Array, reach: complex = 0) -> None:
    """A room from above, with `reach` to spare for larger ones beside it. Panels: end × each."""
    lines = np.vstack([panels, np.full(panels.shape[1], np.nan + 0j)]).T.ravel()
    ax.plot(lines.real, lines.imag, color=style.INK, linewidth=0.8, zorder=3)
    x, y = (1.04 * max(part(panels).max(), part(reach)) for part in (np.real, np.imag))
    ax.set(aspect="equal", xlim=(-x, x), ylim=(-y, y), xticks=[], yticks=[])
    ax.spines[:].set_visible(False)


def image_on_floor(ax: Axes, points: Array, values: Array, **settings: Any) -> AxesImage:
    """The points lie on a lattice, which may have gaps."""
    pairs = as_pairs(points).round(9)
    low, high = pairs.min(0), pairs.max(0)
    step = np.array([np.diff(np.unique(own)).min(initial=np.ptp(pairs)) for own in pairs.T])
    columns, rows = ((pairs - low) / step).round().astype(int).T
    image = np.full((rows.max() + 1, columns.max() + 1), np.nan)
    image[rows, columns] = values
    (left, bottom), (right, top) = low - step / 2, high + step / 2
    return ax.imshow(
        image,
        origin="lower",
        extent=(left, right, bottom, top),
        interpolation="nearest",
        **settings,
    )


def room_panels(results: Folder, names: list[str], rows: int) -> tuple[Figure, Array]:
    """A column for each room, all to one scale."""
    shapes = Experiment(**results.settings).shapes
    outlines = [np.array(Room.of(shapes[name], 1)[:2]) for name in names]
    widths = [outline.real.max() for outline in outlines]
    depth = max(outline.imag.max() for outline in outlines)
    height = min(5.6 * depth / sum(widths), 1.1 if rows > 2 else 1.9)
    size = max(height * sum(widths) / depth + 1.4, style.COLUMN), rows * (height + 0.2) + 0.6
    figure = Figure(figsize=size, layout="constrained")
    axes = figure.subplots(rows, len(names), squeeze=False, width_ratios=widths)
    for column, name, outline in zip(axes.T, names, outlines, strict=True):
        column[0].set_title(style.short(name, 16), size=7)
        for ax in column:
            floor_plan(ax, outline, 1j * depth)
    length = float(f"{widths[0]:.1g}")
    corner = axes[-1, 0]
    below = {"loc": "upper left", "bbox_to_anchor": (0, 0), "bbox_transform": corner.transAxes}
    corner.add_artist(
        AnchoredSizeBar(corner.transData, length, f"{length:g} m", frameon=False, **below)
    )
    return figure, axes


def _comparable(results: Folder, table: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Every room if none is deformed, and otherwise those seen from the first familiar one."""
    if table.empty or not (familiar := results.settings["familiar"]):
        return table, ""
    note = f" The observer believes itself in {familiar[0]} throughout."
    return table[table.familiar == familiar[0]], note


def maps(results: Folder) -> Iterator[Captioned]:
    table, note = _comparable(results, results["maps"])
    if table.empty:
        return
    figure, axes = room_panels(results, names := list(table.actual.unique()), len(MAPS))
    most = table[["information_x", "information_y"]].quantile(0.95).max()
    for row, (column, label) in zip(axes, MAPS.items(), strict=True):
        row[0].set_ylabel(label, size=7)
        is_rate = "information" not in column
        colours = (
            {"cmap": "viridis", "vmax": table[column].max()}
            if is_rate
            else {"cmap": "magma", "vmax": most}
        )
        for ax, name in zip(row, names, strict=True):
            own = table[table.actual == name]
            image = image_on_floor(
                ax, (own.x + 1j * own.y).to_numpy(), own[column], vmin=0, **colours
            )
            if column.startswith("grid"):
                gridness = own.iloc[0].get(column.replace("grid", "gridness"), np.nan)
                title = f"Gridness {fixed(gridness)}" if np.isfinite(gridness) else "No gridness"
                ax.set_title(title, size=6.5, pad=2)
        bar = figure.colorbar(image, ax=row, aspect=10, shrink=0.8, pad=0.02)
        bar.set_label("Rate" if is_rate else "m⁻²", size=7)
        bar.ax.tick_params(labelsize=6)
    yield Captioned(
        "maps",
        figure,
        "The observer's Fisher information, and the first cell of each type in the first run, "
        "beside its unwarped control. Rates are in the model's own units. Gridness is that of the "
        f"whole map.{note}",
        "maps",
    )


def responses(results: Folder) -> Iterator[Captioned]:
    table, note = _comparable(results, results["responses"].query("task == 'homing'"))
    if table.empty:
        return
    figure, axes = room_panels(results, names := list(table.actual.unique()), 1)
    for ax, name in zip(axes[0], names, strict=True):
        own = table[table.actual == name]
        x, y = (own[column] / own[column].abs().max() for column in ("target_x", "target_y"))
        for spot, colour in zip(
            (-0.7, 0, 0.7), (style.BLUE, style.GREEN, style.ORANGE), strict=True
        ):
            near = own[np.hypot(x - spot, y - max(spot, 0)) < 0.2]
            errors = near[["response_x", "response_y"]].to_numpy() - near[["target_x", "target_y"]]
            target = near[["target_x", "target_y"]].mean()
            ax.plot(*(errors + target).to_numpy().T, ".", ms=2, color=colour)
            ax.plot(*target, "x", ms=4, color=style.INK, zorder=4)
    yield Captioned(
        "responses",
        figure,
        "Where the observer stops, for targets near three places (crosses, as learned). Each dot "
        f"is one trial's error, drawn from its cross. Rooms share their centre.{note}",
        "responses",
    )


def effects(results: Folder, measures: list[str] | None = None) -> Iterator[Captioned]:
    table = (
        results["effects"].query("main == True and code != 'difference'").dropna(subset="estimate")
    )
    shown = [name for name in measures or MEASURES if name in set(table.measure)]
    if not shown:
        return
    cases = table.groupby("measure").case.nunique()[shown].max()
    figure, axes = style.panels(len(shown), 2, style.HALF, 0.75 + 0.25 * cases)
    for ax, name in zip(axes, shown, strict=True):
        rows = table[table.measure == name]
        places = {case: place for place, case in enumerate(rows.case.unique())}
        for code, own in rows.groupby("code"):
            y = own.case.map(places) + {"warped": -0.15, "unwarped": 0.15}.get(code, 0)
            margin = own.estimate_high - own.estimate
            ax.errorbar(own.estimate, y, xerr=margin, fmt="o", ms=3, color=CODES[code])
        ax.axvline(MEASURES[name].null, color=style.GREY, linestyle=":", zorder=0)
        ax.set_yticks(list(places.values()), [style.short(case, 36) for case in places], size=7)
        ax.set(xlabel=MEASURES[name].label, ylim=(len(places) - 0.5, -0.5))
        ax.locator_params("x", nbins=4)
    control = (
        " Grey is the unwarped control."
        if "unwarped" in set(table.code[table.measure.isin(shown)])
        else ""
    )
    yield Captioned(
        "effects",
        figure,
        f"The model's effects, with 95% intervals over {results.settings['runs']} independent "
        f"runs. The dotted line is no effect.{control}",
        "effects",
    )


def resolution(table: pd.DataFrame) -> Captioned:
    figure, (ax,) = style.panels(1, 1, 4.2, 2.6)
    for aside, rows in table.groupby("aside"):
        ax.plot(rows.ahead, np.degrees(rows.resolution), label=f"{aside:g} m")
    ax.set(
        xlabel="Distance to the corner along the path, d (m)",
        ylabel="Change of bearing (° a metre)",
    )
    ax.legend(title="Corner aside by w")
    return Captioned(
        "resolution",
        figure,
        "A corner d ahead and w aside moves across the eye at w/(d² + w²). From afar, the corners "
        "of a narrow end (small w) say much less about one's progress than those of a broad end.",
        "resolution",
    )
