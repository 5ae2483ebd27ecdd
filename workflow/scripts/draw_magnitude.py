"""A magnitude dataset's figures."""

from collections.abc import Iterator
from functools import partial

from bayesnav.magnitude import figures
from bayesnav.magnitude.settings import Fusion
from bayesnav.pipeline.job import Job, run
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned, by_group, save_figures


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
    save_figures(drawn, job.output("figures"), results.simulated)


if __name__ == "__main__":
    run(main)
