"""Installed fonts for the characters that ours lacks, such as Chinese ones in a label."""

import logging
from contextlib import suppress
from functools import cache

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
