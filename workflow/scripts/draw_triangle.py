"""A triangle dataset's figures."""

from collections.abc import Iterator
from functools import partial

from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned, by_group
from bayesnav.triangle import figures


def draw(results: Folder, group: str) -> Iterator[Captioned]:
    people, unit = results.of_group("triangle_behaviour", group), results.settings["unit"]
    yield figures.responses(results.of_group("trials", group).query("excluded == ''"), unit)
    yield figures.end_points(results.of_group("triangle_end_points", group), unit)
    yield from figures.behaviour(people, unit)
    yield from figures.held_out(results.of_group("triangle_held_out", group), people, unit)


def main(job: Job) -> None:
    results = Folder(job.output("figures").parent)
    drawn = by_group(results["triangle_fits"].group, partial(draw, results))
    save_figures(job, drawn)
