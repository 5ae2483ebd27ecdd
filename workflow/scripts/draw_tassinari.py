"""The paper's figures that need no dataset."""

from bayesnav.pipeline.job import Job, run
from bayesnav.pointing.figures import observer_shifts, surface
from bayesnav.reports.style import save_figures


def main(job: Job) -> None:
    observers = job.read("observers")
    save_figures(
        [surface(job.read("hit_surface"), observers), observer_shifts(observers)],
        job.output("figures"),
    )


if __name__ == "__main__":
    run(main)
