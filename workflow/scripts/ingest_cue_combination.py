"""Read or simulate homing trials, and screen them."""

from bayesnav.cue_combination.screening import screen
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.simulate import simulate_trials
from bayesnav.cue_combination.trials import read_trials
from bayesnav.pipeline.ingestion import begin
from bayesnav.pipeline.job import Job, run


def main(job: Job) -> None:
    dataset = CueCombination(**job.params["settings"])
    name, files, rng = begin(job, dataset)
    if dataset.simulate:
        trials = simulate_trials(dataset.simulate, dataset.conflict, rng)
    else:
        trials = read_trials(files, dataset, name)
    job.write(trials=screen(trials, dataset))


if __name__ == "__main__":
    run(main)
