"""Read or simulate reproductions of a magnitude, and screen them."""

from bayesnav.magnitude.mistakes import likely_mistakes
from bayesnav.magnitude.settings import Magnitude
from bayesnav.magnitude.simulate import simulate_dataset
from bayesnav.magnitude.trials import read_trials, screen
from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    ingest(job, Magnitude, read_trials, simulate_dataset, screen, likely_mistakes)
