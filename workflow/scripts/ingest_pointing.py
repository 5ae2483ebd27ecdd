"""Read or simulate pointing trials, and screen them."""

from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job
from bayesnav.pointing.settings import Pointing
from bayesnav.pointing.simulate import simulate_trials
from bayesnav.pointing.trials import read_trials, screen, slips


def main(job: Job) -> None:
    ingest(
        job,
        Pointing,
        read_trials,
        lambda dataset, rng: simulate_trials(dataset.simulate, dataset, rng),
        screen,
        slips,
    )
