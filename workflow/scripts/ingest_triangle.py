"""Read or simulate triangles, and screen them."""

from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job
from bayesnav.triangle.settings import Triangle
from bayesnav.triangle.trials import read_trials, screen, simulate_trials, slips


def main(job: Job) -> None:
    ingest(
        job,
        Triangle,
        read_trials,
        lambda dataset, rng: simulate_trials(dataset.simulate, dataset, rng),
        screen,
        slips,
    )
