"""A participant's small plot. As SVG from a template, hundreds cost less than one figure."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayesnav.core.arrays import Array
from bayesnav.reports.page import Html, rendered

COLOURS = ("#0173b2", "#de8f05", "#029e73", "#cc78bc", "#d55e00", "#ca9161", "#56b4e9", "#949494")
LEFT, RIGHT, BOTTOM, TOP = 52, 248, 178, 12
MOST_POINTS = 500  # of a series, evenly picked


class Series(NamedTuple):
    label: str  # those with one label share a colour
    x: ArrayLike
    y: ArrayLike
    style: Literal["dots", "line", "crosses", "guide"] = "dots"


def _ticks(low: float, high: float) -> Array:
    least = (high - low) / 5
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(least))
    step = steps[steps >= least][0]
    return (np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step).round(12) + 0.0


def _path(x: Array, y: Array, style: str) -> str:
    points = [f"{a:.0f} {b:.0f}" for a, b in zip(x, y, strict=True)]
    mark = {"dots": "h0", "crosses": "m-3-3l6 6m0-6l-6 6"}.get(style)
    return "".join(f"M{point}{mark}" for point in points) if mark else f"M{'L'.join(points)}"


def sketch(series: Sequence[Series], x_label: str, y_label: str, to_scale: bool = False) -> Html:
    """Crosses lie outside the analysis, so they set no limits, and may be drawn at an edge."""
    points = [np.array([own.x, own.y], float) for own in series]
    points = [xy[:, np.isfinite(xy).all(0)][:, :: xy.shape[1] // MOST_POINTS + 1] for xy in points]
    inside = (xy for xy, own in zip(points, series, strict=True) if own.style != "crosses")
    within = np.hstack([np.empty((2, 0)), *inside])
    if not within.size:
        return Html()
    room = np.array([RIGHT - LEFT, TOP - BOTTOM])
    middle, span = (within.min(1) + within.max(1)) / 2, np.ptp(within, axis=1)
    span = np.abs(room) * np.max(span / np.abs(room)) if to_scale else span
    span = np.where(span > 0, span, 1)

    def placed(values: Array, axis: int) -> Array:
        share = np.clip((values - middle[axis]) / span[axis] + 0.5, -0.03, 1.03)
        return (LEFT, BOTTOM)[axis] + room[axis] * share

    labels = dict.fromkeys(own.label for own in series if own.label)
    colours = {label: COLOURS[place % len(COLOURS)] for place, label in enumerate(labels)}
    x_ticks, y_ticks = (
        [
            (round(float(placed(tick, axis))), f"{tick:g}".replace("-", "−"))
            for tick in _ticks(middle[axis] - span[axis] / 2, middle[axis] + span[axis] / 2)
        ]
        for axis in (0, 1)
    )
    marks = [
        {"path": _path(placed(x, 0), placed(y, 1), own.style), "style": own.style}
        | {"colour": colours.get(own.label, "#55616d")}
        for (x, y), own in zip(points, series, strict=True)
        if len(x)
    ]
    return rendered(
        "sketch",
        marks=marks,
        x_ticks=x_ticks,
        y_ticks=y_ticks,
        x_label=x_label,
        y_label=y_label,
        legend=colours.items(),
        legend_rows=(len(colours) + 1) // 2,
    )
