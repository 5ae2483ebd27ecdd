"""Read or simulate pointing trials, and screen them."""

from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job, run
from bayesnav.pointing.settings import Pointing
from bayesnav.pointing.simulate import simulate_trials
from bayesnav.pointing.trials import read_trials, screen


def main(job: Job) -> None:
    ingest(job, Pointing, read_trials, simulate_trials, screen)


if __name__ == "__main__":
    run(main)
