"""Read or simulate reproductions of a magnitude, and screen them."""

from bayesnav.magnitude.settings import Magnitude
from bayesnav.magnitude.trials import read_trials, screen, simulate_trials, slips
from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    ingest(
        job,
        Magnitude,
        read_trials,
        lambda dataset, rng: simulate_trials(dataset.simulate, dataset, rng),
        screen,
        slips,
    )
