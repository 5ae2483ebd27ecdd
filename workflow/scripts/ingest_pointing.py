"""Read or simulate pointing trials, and screen them."""

from bayesnav.pipeline.ingestion import begin
from bayesnav.pipeline.job import Job, run
from bayesnav.pointing.settings import Pointing
from bayesnav.pointing.simulate import simulate_trials
from bayesnav.pointing.trials import read_trials, screen


def main(job: Job) -> None:
    dataset = Pointing(**job.params["settings"])
    name, files, rng = begin(job, dataset)
    trials = (
        simulate_trials(dataset.simulate, dataset, rng)
        if dataset.simulate
        else read_trials(files, dataset, name)
    )
    job.write(trials=screen(trials, dataset, name))


if __name__ == "__main__":
    run(main)
