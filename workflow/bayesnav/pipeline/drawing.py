"""Save a job's figures for a journal and for a report."""

import json
import re
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from fontTools.ttLib import TTFont
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from bayesnav.pipeline.job import Job
from bayesnav.reports.style import FONT, RED, Captioned

PIXELS_PER_INCH_IN_REPORTS = 120


def _use_lean_font(folder: str) -> None:
    """Our font without its layout tables, which take a quarter of a drawing job to embed."""
    with TTFont(font_manager.findfont(FONT), recalcTimestamp=False) as font:
        for table in {"GDEF", "GPOS", "GSUB", "MATH"}.intersection(font.keys()):
            del font[table]
        font.save(lean := f"{folder}/font.ttf")
    fonts = font_manager.fontManager.ttflist
    known = len(fonts)
    font_manager.fontManager.addfont(lean)
    fonts[:] = fonts[known:] + fonts[:known]  # of equal matches, the first is taken


def _save(figure: Figure, path: Path) -> None:
    FigureCanvasAgg(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)  # or each saving would lay it out and draw it again
    figure.savefig(path.with_suffix(".png"), pil_kwargs={"compress_level": 3})
    figure.savefig(path.with_suffix(".pdf"), metadata={"CreationDate": None})


def _marked_as_simulated(item: Captioned) -> Captioned:
    title = f"Simulated participants\n{item.figure.get_suptitle()}".strip()
    item.figure.suptitle(title, color=RED, fontsize="medium")
    return replace(item, caption=f"Simulated participants. {item.caption}")


def save_figures(job: Job, figures: Iterable[Captioned]) -> None:
    """Write each figure as PDF and PNG, and list them in captions.json."""
    folder = job.output("figures")
    folder.mkdir(parents=True, exist_ok=True)
    listed: dict[str, dict[str, object]] = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        _use_lean_font(scratch)
        for item in figures:
            name = re.sub(r"[^\w-]+", "_", item.name.casefold())[:80]
            name += f"_{len(listed)}" if name in listed else ""
            if item.simulated or job.record.get("simulated"):
                item = _marked_as_simulated(item)
            listed[name] = {
                "name": name,
                "caption": item.caption,
                "width": round(item.figure.get_figwidth() * PIXELS_PER_INCH_IN_REPORTS),
                "in_report": item.in_report,
            }
            _save(item.figure, folder / name)
    (folder / "captions.json").write_text(json.dumps(list(listed.values()), indent=1))
