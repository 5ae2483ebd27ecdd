"""Read or simulate reproductions, and put them in sequence."""

from bayesnav.magnitude.settings import Magnitude
from bayesnav.magnitude.trials import read_trials, screen, simulate_trials
from bayesnav.pipeline.ingestion import begin
from bayesnav.pipeline.job import Job, run


def main(job: Job) -> None:
    dataset = Magnitude(**job.params["settings"])
    name, files, rng = begin(job, dataset)
    trials = (
        simulate_trials(dataset.simulate, dataset, rng)
        if dataset.simulate
        else read_trials(files, dataset, name)
    )
    job.write(trials=screen(trials, dataset, name))


if __name__ == "__main__":
    run(main)
