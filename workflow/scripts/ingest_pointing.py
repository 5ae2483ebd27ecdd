"""Read or simulate pointing trials, and screen them."""

from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job
from bayesnav.pointing.mistakes import likely_mistakes
from bayesnav.pointing.settings import Pointing
from bayesnav.pointing.simulate import simulate_dataset
from bayesnav.pointing.trials import read_trials, screen


def main(job: Job) -> None:
    ingest(job, Pointing, read_trials, simulate_dataset, screen, likely_mistakes)
