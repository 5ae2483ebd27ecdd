"""The figures of an entry or a paper."""

from bayesnav.pipeline.drawing import figures_of, named, save_figures, use_font
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder, trusted


def main(job: Job) -> None:
    look = job.params.pop("figures")
    use_font(look["font"])
    others = {name: trusted(paths) for name, paths in job.params.items()}
    figures = named(figures_of(Folder(job.folder), **others), job.notes)
    save_figures(figures, job.output("figures"), look["width_mm"])
