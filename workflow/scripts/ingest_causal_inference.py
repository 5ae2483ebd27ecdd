"""Read or simulate localisations, and screen them."""

from bayesnav.causal_inference.settings import CausalInference
from bayesnav.causal_inference.trials import read_trials, screen, simulate_trials
from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job, run


def main(job: Job) -> None:
    ingest(
        job,
        CausalInference,
        read_trials,
        lambda simulation, _, rng: simulate_trials(simulation, rng),
        screen,
    )


if __name__ == "__main__":
    run(main)
