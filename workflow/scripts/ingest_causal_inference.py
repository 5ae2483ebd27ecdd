"""Read or simulate localisations, and screen them."""

from bayesnav.causal_inference.mistakes import likely_mistakes
from bayesnav.causal_inference.settings import CausalInference
from bayesnav.causal_inference.simulate import simulate_dataset
from bayesnav.causal_inference.trials import read_trials, screen
from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    ingest(job, CausalInference, read_trials, simulate_dataset, screen, likely_mistakes)
