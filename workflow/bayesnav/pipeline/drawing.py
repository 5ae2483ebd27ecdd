"""Save a job's figures for a journal and for a report."""

import io
import json
import math
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Text

from bayesnav.comparison import figures as comparison
from bayesnav.core.errors import InputError
from bayesnav.core.parallel import side_by_side
from bayesnav.reports.folder import Folder
from bayesnav.reports.fonts import embed_only_outlines, fonts_for
from bayesnav.reports.style import FONT, RED, Animation, Captioned
from bayesnav.reports.wording import plain

PIXELS_PER_INCH_IN_REPORTS = 110


def use_font(font: str) -> None:
    try:
        findfont(FontProperties(family=[font]), fallback_to_default=False)
    except ValueError:
        raise InputError(
            f'the font "{font}" is not installed. Change figures.font in config.yaml.'
        ) from None
    matplotlib.rcParams["font.family"] = list(dict.fromkeys([font, FONT]))
    embed_only_outlines()


def _lay_out(figure: Figure, width_mm: float | None) -> None:
    if width_mm:  # text keeps its size, so a narrower figure needs most of its height
        scale = width_mm / 25.4 / figure.get_figwidth()
        figure.set_size_inches(figure.get_size_inches() * [scale, max(scale, 0.9)])
    FigureCanvasAgg(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    if fallbacks := fonts_for("".join(text.get_text() for text in figure.findobj(Text))):
        for text in figure.findobj(Text):
            text.set_fontfamily([*matplotlib.rcParams["font.family"], *fallbacks])
        matplotlib.rcParams["pdf.fonttype"] = 3  # the other type cannot embed every font
        if engine:
            engine.execute(figure)
    figure.set_layout_engine(None)  # or each saving would lay it out and draw it again


def _save(figure: Figure, path: Path, width_mm: float | None) -> None:
    with matplotlib.rc_context(), warnings.catch_warnings():
        # `fonts_for` has said so once.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        _lay_out(figure, width_mm)
        figure.savefig(path.with_suffix(".png"), pil_kwargs={"compress_level": 3})
        figure.savefig(path.with_suffix(".pdf"), metadata={"CreationDate": None})
        figure.savefig(path.with_suffix(".svg"), metadata={"Date": None})


def _marked(item: Captioned, mark: str) -> Captioned:
    item.figure.suptitle(f"{mark}\n{item.figure.get_suptitle()}".strip(), color=RED, size="medium")
    return replace(item, caption=f"{mark}. {item.caption}")


def named(
    figures: Iterable[Captioned | Animation], notes: Mapping[str, Any]
) -> Iterator[Captioned | Animation]:
    """Each with a name that suits a file, and marked if it is simulated or rests on a mistake."""
    names: set[str] = set()
    for item in figures:
        if isinstance(item, Captioned):
            name = re.sub(r"[^\w-]+", "_", item.name.casefold())[:80]
            names.add(name := name + (f"_{len(names)}" if name in names else ""))
            item = replace(item, name=name, caption=plain(item.caption))
            if item.simulated or notes.get("simulated"):
                item = _marked(item, "Simulated participants")
            if notes.get("withheld"):
                item = _marked(item, "Not a result: the input has a likely mistake")
        yield item


def _panels(item: Captioned | Animation) -> float:
    return len(item.figure.axes) if isinstance(item, Captioned) else math.inf


def save_figures(
    figures: Iterable[Captioned | Animation], folder: Path, width_mm: float | None = None
) -> None:
    """Write each figure as SVG, PDF and PNG, and list them in captions.json."""
    folder.mkdir(parents=True, exist_ok=True)
    waiting = dict(enumerate(figures))

    def save(place: int) -> dict[str, Any]:
        item = waiting.pop(place)  # or all their pixels would be held at once
        if isinstance(item, Animation):
            item.save(folder / item.file)
            return {}
        _save(item.figure, folder / item.name, width_mm)
        return {
            "name": item.name,
            "caption": item.caption,
            "table": item.table + (".csv" if not Path(item.table).suffix else ""),
            "width": round(item.figure.get_figwidth() * PIXELS_PER_INCH_IN_REPORTS),
            "in_report": item.in_report,
        }

    # The smallest is drawn alone, and then the largest, so that no core is left with it at the end.
    order = sorted(waiting, key=lambda place: -_panels(waiting[place]))
    order = [*order[-1:], *order[:-1]]
    entries = sorted(zip(order, side_by_side(save, order, "figures"), strict=True))
    listed = [entry for _, entry in entries if entry]
    (folder / "captions.json").write_text(json.dumps(listed, indent=1))


def figures_of(results: Folder, **others: list[Folder]) -> Iterator[Captioned | Animation]:
    figures = resolve_name(results.analysis.draw)(results, **others)
    return chain(figures, comparison.draw(results)) if results.has_people else iter(figures)


def for_a_notebook(results: Folder) -> dict[str, Figure]:
    """A notebook shows a figure only if pyplot has been used, or if it can draw itself."""

    def as_png(figure: Figure) -> bytes:
        figure.savefig(picture := io.BytesIO(), format="png", dpi=PIXELS_PER_INCH_IN_REPORTS)
        return picture.getvalue()

    drawn = named(figures_of(results), results.notes)
    figures = {item.name: item.figure for item in drawn if isinstance(item, Captioned)}
    for figure in figures.values():
        vars(figure)["_repr_png_"] = partial(as_png, figure)
    return figures
