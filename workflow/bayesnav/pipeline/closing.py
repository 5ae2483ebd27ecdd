"""The end of a run: the index after a failure, and the last words on the terminal."""

import subprocess
import sys
import textwrap
import threading
from collections.abc import Collection, Iterator
from dataclasses import replace

from markupsafe import Markup

from bayesnav.pipeline.graph import PAGE_PARTS, Graph
from bayesnav.pipeline.study import HEADLINE
from bayesnav.pipeline.tasks import RESULTS, Needs, Task

RUNNER = [sys.executable, "-P", "-m", "bayesnav.pipeline.run"]  # -P: a study may hold a pandas.py
INDEX_PAGE = RESULTS / "index.html"
MOST_LINES, LONGEST_LINE, FEW_ENTRIES = 4, 400, 3


def stop_timers() -> None:
    """Snakemake leaves some running after its last job, and Python would wait for them."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def _has_report(graph: Graph, name: str) -> bool:
    """Nothing is downloaded to find out."""
    origins = graph.origins
    known = origins.pilots.get(name, name)
    if origins.source(known) not in (None, "simulate") and not origins.found.get(known):
        return False
    report = graph.makers[RESULTS / name / HEADLINE]
    return report.is_current and all(path.exists() for path in report.outputs)


def _failed(asked: Collection[Task]) -> list[Task]:
    """Those with their inputs ready and still no results. A killed job leaves no error."""
    return [
        task
        for task in asked
        if not task.is_current
        and all(task.makers[path].is_current for path in task.needs.inputs if path in task.makers)
    ]


def index_what_succeeded(graph: Graph, asked: Collection[Task]) -> None:
    contents = graph.index_contents([n for n in graph.kinds if _has_report(graph, n)], [])
    failed = list(dict.fromkeys(task.log.parent.name for task in _failed(asked)))
    needs = Needs([], contents | {"failed": failed}, PAGE_PARTS)
    if failed:
        index = replace(graph.makers[INDEX_PAGE], find_needs=lambda: needs)
        subprocess.run([*RUNNER, index.job_file()], check=False)


def _brief(lines: list[str], rest: str) -> Iterator[str]:
    yield from (
        f"  {textwrap.shorten(line, LONGEST_LINE, placeholder=' …')}" for line in lines[:MOST_LINES]
    )
    if len(lines) > MOST_LINES:
        yield f"  And {len(lines) - MOST_LINES} more, in {rest}."


def _findings(name: str) -> Iterator[str]:
    html = (RESULTS / name / HEADLINE).read_text(encoding="utf-8")
    html = html.replace("</p><ul>", " ")  # a question stays with the first item of its answer
    first, *others = html.replace("</p>", "</li>").split("</li>")
    verdicts = (item.partition("</strong>")[0] for item in others)  # without their grounds
    items = (Markup(item).striptags() for item in (first, *verdicts))
    yield f"\n{name}, in {RESULTS / name / 'report.html'}:"
    yield from _brief(list(filter(None, items)), "the report")


def last_words(graph: Graph, asked: Collection[Task], has_failed: bool) -> Iterator[str]:
    """Notices, what was left out, each own dataset's finding, and errors or the page to open."""
    public, done = graph.origins.public, [task for task in asked if task.is_current]
    for folder in dict.fromkeys(task.log.parent for task in done):
        told = [
            line for task in done if task.log.parent == folder for line in task.receipt.warnings
        ]
        if told:
            yield f"\n{folder.name}, notices:"
            yield from _brief(list(dict.fromkeys(told)), str(folder))
    for names, source in graph.origins.left_out.items():
        yield f"\nLeft out: {names}.\nSource {source.name}: {public.cause(source)}."
        yield public.cure(source)
    reported = [name for name in graph.kinds if graph.makers[RESULTS / name / HEADLINE] in done]
    for name in reported:
        if (name in graph.origins.own or len(reported) <= FEW_ENTRIES) and _has_report(graph, name):
            yield from _findings(name)
    if has_failed:
        for task in _failed(asked):
            cause = task.error or f"{task.name} did not finish. Its log is {task.log}."
            yield f"\n{task.log.parent.name}: {cause}"
    elif graph.makers[INDEX_PAGE] in done:
        yield f"\nOpen {INDEX_PAGE.absolute()}"
