"""Read or simulate triangles, and put them in sequence."""

from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job, run
from bayesnav.triangle.settings import Triangle
from bayesnav.triangle.trials import read_trials, screen, simulate_trials


def main(job: Job) -> None:
    ingest(job, Triangle, read_trials, simulate_trials, screen)


if __name__ == "__main__":
    run(main)
