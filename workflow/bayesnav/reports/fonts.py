"""Fonts for the characters that ours lacks, such as Chinese ones, and what a PDF embeds."""

import logging
from contextlib import suppress
from functools import cache
from typing import Any

from fontTools import subset
from fontTools.ttLib import TTFont
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from bayesnav.reports.style import FONT


def _characters(path: str) -> set[str]:
    return set(map(chr, FT2Font(path).get_charmap()))


@cache
def _ours() -> set[str]:
    return _characters(font_manager.findfont(FONT))


@cache
def _covering(missing: frozenset[str]) -> list[str]:
    """Matplotlib's own list of fonts may be older than the last one installed."""
    families = []
    for path in sorted(font_manager.findSystemFonts(), key=lambda path: ("Bold" in path, path)):
        with suppress(RuntimeError, OSError):  # a font that cannot be scaled
            if missing and (found := missing & _characters(path)):
                font_manager.fontManager.addfont(path)
                families.append(FT2Font(path).family_name)
                missing -= found
    if missing:
        logging.warning(
            "No installed font has all the characters of your labels, so figures show boxes for "
            "some. Install one, such as Noto Sans CJK, delete the folder `figures`, and run again."
        )
    return families


def fonts_for(text: str) -> list[str]:
    missing = frozenset(filter(str.isprintable, text)) - _ours()
    return _covering(missing) if missing else []


def _outlines(*given: Any, load: Any = subset.load_font, **options: Any) -> TTFont:
    font = load(*given, **options)
    for table in {"GDEF", "GPOS", "GSUB", "MATH", "kern"} & {*font.keys()}:
        del font[table]
    return font


def embed_only_outlines() -> None:
    """A PDF places each glyph itself. Trimming a font's rules for that takes a fifth of the time
    to draw, and Matplotlib has no setting to leave them out.
    """
    subset.load_font = _outlines
