"""A magnitude dataset's figures."""

from collections.abc import Iterator
from functools import partial

from bayesnav.magnitude import figures
from bayesnav.magnitude.settings import Fusion
from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned, by_group


def draw(results: Folder, group: str) -> Iterator[Captioned]:
    levels, unit = results.of_group("stimulus_levels", group), results.settings["unit"]
    yield figures.responses(levels, unit)
    yield figures.held_out(results.of_group("magnitude_held_out", group))
    yield figures.effects(results.of_group("magnitude_effects", group))
    yield figures.noise_ratios(results.of_group("magnitude_fits", group))
    if fusion := results.settings["fusion"]:
        yield from figures.fusion(
            levels, results.of_group("magnitude_transfer", group), Fusion(**fusion), unit
        )


def main(job: Job) -> None:
    results = Folder(job.output("figures").parent)
    drawn = by_group(results["magnitude_fits"].group, partial(draw, results))
    save_figures(job, drawn)
