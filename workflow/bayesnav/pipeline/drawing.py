"""Save a job's figures for a journal and for a report."""

import json
import re
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from bayesnav.reports.fonts import fonts_for
from bayesnav.reports.style import FONT, RED, Animation, Captioned

PIXELS_PER_INCH_IN_REPORTS = 120


def _lay_out(figure: Figure) -> None:
    FigureCanvasAgg(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    if fallbacks := fonts_for("".join(text.get_text() for text in figure.findobj(Text))):
        for text in figure.findobj(Text):
            text.set_fontfamily([FONT, *fallbacks])
        matplotlib.rcParams["pdf.fonttype"] = 3  # the other type cannot embed every font
        if engine:
            engine.execute(figure)
    figure.set_layout_engine(None)  # or each saving would lay it out and draw it again


def _save(figure: Figure, path: Path) -> None:
    with matplotlib.rc_context(), warnings.catch_warnings():
        # `fonts_for` has said so once.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        _lay_out(figure)
        figure.savefig(path.with_suffix(".png"), pil_kwargs={"compress_level": 3})
        figure.savefig(path.with_suffix(".pdf"), metadata={"CreationDate": None})


def _marked(item: Captioned, mark: str) -> Captioned:
    item.figure.suptitle(f"{mark}\n{item.figure.get_suptitle()}".strip(), color=RED, size="medium")
    return replace(item, caption=f"{mark}. {item.caption}")


def save_figures(
    figures: Iterable[Captioned | Animation], folder: Path, simulated: bool, withheld: bool = False
) -> None:
    """Write each figure as PDF and PNG, and list them in captions.json."""
    folder.mkdir(parents=True, exist_ok=True)
    listed: dict[str, dict[str, object]] = {}
    for item in figures:
        if isinstance(item, Animation):
            item.save(folder / item.file)
            continue
        name = re.sub(r"[^\w-]+", "_", item.name.casefold())[:80]
        name += f"_{len(listed)}" if name in listed else ""
        if item.simulated or simulated:
            item = _marked(item, "Simulated participants")
        if withheld:
            item = _marked(item, "Not a result: the input has a likely mistake")
        listed[name] = {
            "name": name,
            "caption": item.caption,
            "width": round(item.figure.get_figwidth() * PIXELS_PER_INCH_IN_REPORTS),
            "in_report": item.in_report,
        }
        _save(item.figure, folder / name)
    (folder / "captions.json").write_text(json.dumps(list(listed.values()), indent=1))
