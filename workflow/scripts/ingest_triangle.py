"""Read or simulate triangles, and screen them."""

from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job
from bayesnav.triangle.mistakes import likely_mistakes
from bayesnav.triangle.settings import Triangle
from bayesnav.triangle.simulate import simulate_dataset
from bayesnav.triangle.trials import read_trials, screen


def main(job: Job) -> None:
    ingest(job, Triangle, read_trials, simulate_dataset, screen, likely_mistakes)
