"""A whole page from its body: contents, numbers for figures and tables, and notes on terms."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag

from bayesnav.core.bundled import bundled
from bayesnav.core.declarations import PACKAGE
from bayesnav.reports.page import Html, element, joined, rendered

GLOSSARIES = sorted(PACKAGE.glob("*/terms.yaml"))
PROSE = "p, li, figcaption"


def _parsed(markup: str) -> BeautifulSoup:
    return BeautifulSoup(markup, "html.parser")


def _contents(page: Tag) -> Iterator[tuple[str, str]]:
    for heading in page.select("h2"):
        heading["id"] = id = re.sub(r"\W+", "-", heading.text.lower()).strip("-")
        yield id, heading.text


def _number(page: Tag) -> None:
    for kind, captions in {"Figure": "figcaption", "Table": ".table > .caption"}.items():
        for number, caption in enumerate(page.select(captions), 1):
            caption.insert(0, _parsed(element("b", f"{kind} {number}.") + " "))
            if caption.parent:
                caption.parent["id"] = f"{kind.lower()}-{number}"


def _mark_code(page: Tag) -> None:
    for text in page.find_all(string=re.compile("`.+`")):
        if text.parent and text.parent.name in ("p", "li"):
            parts = enumerate(text.split("`"))
            text.replace_with(
                _parsed(Html().join(element("code", s) if i % 2 else s for i, s in parts))
            )


def _explain_terms(page: Tag) -> None:
    """Beside its first mention. What is folded away may go unread, so that does not count."""
    terms = [term for path in GLOSSARIES for term in bundled(path)]
    waiting = {
        re.compile(rf"(?<!\w)(?:{t.get('match', '(?i:' + t['term'] + ')')})(?!\w)"): t
        for t in terms
    }
    in_a_fold = set()
    for block in page.select(PROSE):
        if block.css.closest(".person, .references, blockquote") or block.select_one(PROSE):
            continue
        text, fold = block.text, block.find_parent("details")
        if block.parent and "caption" in block.get_attribute_list("class"):
            text += " ".join(heading.text for heading in block.parent.select("th"))
        found = [key for key in waiting if key.search(text) and not (fold and key in in_a_fold)]
        notes = [
            element("dfn", waiting[key]["term"]) + f": {waiting[key]['means']}" for key in found
        ]
        if notes:
            block.append(
                _parsed(element("small", joined(element("span", n) for n in notes), "terms"))
            )
        for key in found:
            in_a_fold.add(key) if fold else waiting.pop(key)


def whole_page(body: str, home: str = "") -> str:
    """Its first heading is the title."""
    page = _parsed(body)
    title, contents = page.h1.text if page.h1 else "bayesnav", list(_contents(page))
    _explain_terms(page)
    _mark_code(page)
    _number(page)
    return rendered("page", title=title, home=home, contents=contents, body=Html(page.decode()))
