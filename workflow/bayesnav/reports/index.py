"""The study's front page."""

from collections.abc import Collection, Mapping
from itertools import chain
from pathlib import Path

from bayesnav.reports import page
from bayesnav.reports.navigation import whole_page
from bayesnav.reports.record import Record


def _card(results: Path, name: str, title: str) -> dict[str, object]:
    from bayesnav.reports.papers import card  # it needs pandas, and a lab's own study does not

    return card(results, name, title)


def index_page(
    results: Path,
    sections: Mapping[str, list[str]],
    papers: Mapping[str, str],
    own: Collection[str],
    failed: Collection[str] = (),
    **lists: Collection[str],
) -> str:
    """A lab's `own` datasets come first. After a failed run, `papers` is empty."""
    body = page.rendered(
        "index",
        own=[Record(results / name) for name in chain(*sections.values()) if name in own],
        sections={
            heading: [Record(results / name) for name in names if name not in own]
            for heading, names in sections.items()
        },
        papers=[_card(results, name, title) for name, title in papers.items()],
        failed=failed,
        **lists,
    )
    return whole_page(body)
