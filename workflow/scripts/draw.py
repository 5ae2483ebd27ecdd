"""The figures of an entry or a paper."""

from itertools import chain

from bayesnav.comparison import figures as comparison
from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import WITHHELD, Job
from bayesnav.reports.folder import Folder, trusted


def main(job: Job) -> None:
    others = {name: trusted(paths) for name, paths in job.params.items()}
    results = Folder(job.folder)
    figures = job.function("draw")(results, **others)
    if "contrasts" in results.analysis.tables:
        figures = chain(comparison.draw(results), figures)
    save_figures(
        figures,
        job.output("figures"),
        *(bool(job.notes.get(key)) for key in ("simulated", WITHHELD)),
    )
