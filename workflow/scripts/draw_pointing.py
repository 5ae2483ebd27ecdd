"""A pointing dataset's figures."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.pointing import figures
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned, by_group


def draw(results: Folder, group: str) -> Iterator[Captioned]:
    aim, unit = results.of_group("aim", group), results.settings["unit"]
    yield figures.shifts(aim)
    if len(bins := results.of_group("aim_by_distance", group).query("sparse == False")):
        yield figures.aim_distance(bins, aim, unit)
    if (
        (noise := results.of_group("noise", group))[["sd_motor", "sd_sensorimotor"]]
        .notna()
        .any(axis=None)
    ):
        yield figures.control_noise(noise, unit)
    if len(bins := results.of_group("pooled_noise_by_distance", group).dropna()):
        yield figures.aim_noise(bins, unit)
    if len(hits := results.of_group("hit_predictions", group)):
        yield figures.hits(hits, aim)
        yield from figures.inefficiency(results.of_group("inefficiency", group))
        yield figures.observer_shifts(results["observers"], aim.merge(results["aim_noise"]))
    if len(blocks := results.of_group("hits_by_block", group)):
        yield figures.learning(blocks)


def main(job: Job) -> None:
    results = Folder(job.output("figures").parent)
    surface = figures.surface(results["hit_surface"], results["observers"])
    drawn = chain([surface], by_group(results["aim"].group, partial(draw, results)))
    save_figures(job, drawn)
