"""One look for every figure."""

import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import matplotlib
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bayesnav.reports.wording import capital, group_name

BLUE, ORANGE, GREEN, RED, PURPLE, BROWN, PINK, GREY, YELLOW, SKY = sns.color_palette("colorblind")
FONT = "DejaVu Sans"
INK = "#222222"
COLUMN, PAGE = 3.4, 7.0  # a journal's widths, in inches
HALF, THIRD = PAGE / 2, PAGE / 3

matplotlib.rcdefaults()  # a matplotlibrc may ask for TeX, or for another size
sns.set_theme(
    context="paper",
    style="ticks",
    palette="colorblind",
    font=FONT,
    font_scale=0.9,
    rc={
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titley": 1.0,  # or each drawing would measure the whole panel to place it
        "legend.frameon": False,
        "pdf.fonttype": 42,  # text that an editor can select
        "svg.fonttype": "none",
        "svg.hashsalt": "bayesnav",  # so that a figure's file changes only if the figure does
        "figure.dpi": 300,
        "text.parse_math": False,  # a label such as $x$ is the user's text
    },
)


@dataclass
class Captioned:
    name: str
    figure: Figure
    caption: str
    table: str  # that it is drawn from, as a path from its folder of results
    in_report: bool = True
    simulated: bool = False  # even among figures of real data


class Animation(NamedTuple):
    file: str
    save: Callable[[Path], None]


def by_group(
    groups: Iterable[str], draw: Callable[[str], Iterable[Captioned]]
) -> Iterator[Captioned]:
    """Each group's figures, named and captioned after it unless there are no groups."""
    for group in dict.fromkeys(groups):
        for item in draw(group):
            named = replace(
                item,
                name=f"{item.name}_{group}",
                caption=f"{capital(group_name(group))}. {item.caption}",
            )
            yield item if group == "all" else named


def panels(
    count: int, columns: int, width: float, height: float, share: bool = False
) -> tuple[Figure, list[Axes]]:
    """A grid of `count` panels, each `width` by `height` inches."""
    columns = min(count, columns)
    rows = -(-count // columns)
    figure = Figure(figsize=(max(width * columns, COLUMN), height * rows), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, sharex=share, sharey=share).flat)
    for place in range(count, len(axes)):
        axes[place].remove()
        axes[place - columns].tick_params(labelbottom=True)
    return figure, axes[:count]


def short(label: str, most: int = 30) -> str:
    label = label.replace("_", " ")
    return label if len(label) <= most else label[: most - 1] + "…"


def wrapped(label: str, width: int) -> str:
    return textwrap.fill(label, width, max_lines=3, placeholder="…")


def group_title(group: str) -> str:
    return "" if group == "all" else short(group_name(group), 45)
