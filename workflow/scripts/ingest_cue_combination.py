"""Read or simulate a dataset's trials, screen them, and record where they came from."""

from bayesnav.core.arrays import generator
from bayesnav.cue_combination.screening import screen
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.simulate import simulate_trials
from bayesnav.cue_combination.trials import read_trials
from bayesnav.ingest.files import distinct_hashes
from bayesnav.pipeline.job import Job, run


def main(job: Job) -> None:
    name, dataset = job.params["name"], CueCombination(**job.params["settings"])
    labels = dataset.source.selected if dataset.source else map(str, job.inputs)
    files = dict(zip(labels, job.inputs, strict=True))
    if dataset.simulate:
        trials = simulate_trials(
            dataset.simulate, dataset.conflict, generator(job.params["seed"], name)
        )
    else:
        trials = read_trials(files, dataset, name)
    job.save_record(files=distinct_hashes(files), simulated=bool(dataset.simulate))
    job.write(trials=screen(trials, dataset))


if __name__ == "__main__":
    run(main)
