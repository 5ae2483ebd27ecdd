"""References, for a reader and as BibTeX."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from bayesnav.core.bundled import bundled
from bayesnav.core.declarations import PACKAGE
from bayesnav.reports import page
from bayesnav.reports.latex import escaped
from bayesnav.reports.page import Html

Reference = dict[str, Any]


@cache
def known() -> dict[str, Reference]:
    files = sorted(PACKAGE.glob("*/references.yaml"))
    return {key: own for path in files for key, own in bundled(path).items()}


def looked_up(cited: Iterable[str]) -> dict[str, Reference]:
    """Each is a key of ours, or a citation as somebody typed it."""
    return {
        key if key in known() else f"data{place}": known().get(key, {"note": key})
        for place, key in enumerate(dict.fromkeys(cited))
    }


def as_text(reference: Reference) -> str:
    if "author" not in reference:
        return reference["note"]
    *others, last = reference["author"]
    parts = (reference.get(key) for key in ("journal", "volume", "pages", "school", "howpublished"))
    return (
        f"{', '.join([*others, f'& {last}' if others else last])} ({reference['year']}). "
        f"{reference['title']}. {', '.join(map(str, filter(None, parts)))}."
        + (f" doi:{reference['doi']}" if "doi" in reference else "")
    )


def as_html(cited: Iterable[str]) -> Html:
    texts = sorted(map(as_text, looked_up(cited).values()), key=str.casefold)
    return page.element("div", page.bullets(texts), "references")


def as_bibtex(cited: Iterable[str]) -> str:
    entries = []
    for key, reference in looked_up(cited).items():
        kind = (
            "article"
            if "journal" in reference
            else "phdthesis"
            if "school" in reference
            else "misc"
        )
        fields = {
            name: " and ".join(x) if name == "author" else str(x) for name, x in reference.items()
        }
        lines = (
            # Double braces keep a title's capitals.
            f"  {name} = {{{f'{{{escaped(text)}}}' if name == 'title' else escaped(text)}}},\n"
            for name, text in fields.items()
        )
        entries.append(f"@{kind}{{{key},\n{''.join(lines)}}}\n")
    return "\n".join(entries)
