"""One look for every figure, and saving it for a journal and for a report."""

import atexit
import json
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import seaborn as sns
from fontTools.ttLib import TTFont
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, RED, PURPLE, BROWN, PINK, GREY, YELLOW, SKY = sns.color_palette("colorblind")
FONT = "DejaVu Sans"
INK = "#222222"
COLUMN, PAGE = 3.4, 7.0  # a journal's widths, in inches
PIXELS_PER_INCH_IN_REPORTS = 120

sns.set_theme(
    context="paper",
    style="ticks",
    palette="colorblind",
    font=FONT,
    font_scale=0.9,
    rc={
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "pdf.fonttype": 42,  # text that an editor can select
        "savefig.dpi": 300,
        "text.parse_math": False,  # a label such as $x$ is the user's text
    },
)


@dataclass
class Captioned:
    name: str
    figure: Figure
    caption: str
    in_report: bool = True


def by_group(
    groups: Iterable[str], draw: Callable[[str], Iterable[Captioned]]
) -> Iterator[Captioned]:
    """Each group's figures, named and captioned after it unless there are no groups."""
    for group in dict.fromkeys(groups):
        for item in draw(group):
            named = replace(
                item, name=f"{item.name}_{group}", caption=f"Group {group}. {item.caption}"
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


def _use_lean_font() -> None:
    """The same font without its layout tables, which take a quarter of a drawing job to embed."""
    fonts, usual = font_manager.fontManager.ttflist, font_manager.findfont(FONT)
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp(), ignore_errors=True)
    with TTFont(usual, recalcTimestamp=False) as font:
        for table in {"GDEF", "GPOS", "GSUB", "MATH"}.intersection(font.keys()):
            del font[table]
        font.save(lean := f"{folder}/font.ttf")
    fonts[:0] = [
        replace(entry, fname=lean) for entry in fonts if Path(entry.fname).resolve() == Path(usual)
    ]


def save_figures(figures: Iterable[Captioned], folder: Path, simulated: bool = False) -> None:
    """Write each figure as PDF and PNG, and list them in captions.json."""
    _use_lean_font()
    folder.mkdir(parents=True, exist_ok=True)
    listed: dict[str, dict[str, object]] = {}
    for item in figures:
        name = re.sub(r"[^\w-]+", "_", item.name.casefold())[:80]
        name += f"_{len(listed)}" if name in listed else ""
        if simulated:
            title = f"Simulated participants\n{item.figure.get_suptitle()}".strip()
            item.figure.suptitle(title, color=RED, fontsize="medium")
        item.figure.savefig(folder / f"{name}.png", pil_kwargs={"compress_level": 3})
        item.figure.set_layout_engine("none")  # laid out once, for both formats
        item.figure.savefig(folder / f"{name}.pdf", metadata={"CreationDate": None})
        listed[name] = {
            "name": name,
            "caption": ("Simulated participants. " if simulated else "") + item.caption,
            "width": round(item.figure.get_figwidth() * PIXELS_PER_INCH_IN_REPORTS),
            "in_report": item.in_report,
        }
    (folder / "captions.json").write_text(json.dumps(list(listed.values()), indent=1))
