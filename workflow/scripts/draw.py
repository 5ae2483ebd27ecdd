"""The figures of an entry or a paper."""

from bayesnav.pipeline.drawing import figures_of, named, save_figures, use_font
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder, trusted


def main(job: Job) -> None:
    look = job.params.pop("figures")
    use_font(look["font"])
    others = {name: trusted(paths) for name, paths in job.params.items()}
    results = Folder(job.folder)
    results.record = job.record  # without the title, so that a new one draws nothing again
    figures = named(figures_of(results, **others), job.notes)
    save_figures(figures, job.output("figures"), look["width_mm"])
