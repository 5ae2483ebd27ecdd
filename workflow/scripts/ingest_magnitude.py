"""Read or simulate reproductions, and put them in sequence."""

from bayesnav.magnitude.settings import Magnitude
from bayesnav.magnitude.trials import read_trials, screen, simulate_trials
from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job, run


def main(job: Job) -> None:
    ingest(job, Magnitude, read_trials, simulate_trials, screen)


if __name__ == "__main__":
    run(main)
