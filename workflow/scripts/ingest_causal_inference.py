"""Read or simulate localisations, and screen them."""

from bayesnav.causal_inference.settings import CausalInference
from bayesnav.causal_inference.trials import read_trials, screen, simulate_trials, slips
from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    ingest(
        job,
        CausalInference,
        read_trials,
        lambda dataset, rng: simulate_trials(dataset.simulate, rng),
        screen,
        slips,
    )
