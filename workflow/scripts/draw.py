"""The figures of an entry or a paper."""

from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder, trusted


def main(job: Job) -> None:
    others = {name: trusted(paths) for name, paths in job.params.items()}
    figures = job.function("draw")(Folder(job.folder), **others)
    save_figures(figures, job.output("figures"), job.notes.get("simulated", False))
