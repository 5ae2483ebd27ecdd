"""Read or simulate homing trials, and screen them."""

from bayesnav.cue_combination.mistakes import likely_mistakes
from bayesnav.cue_combination.screening import screen
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.simulate import simulate_dataset
from bayesnav.cue_combination.trials import read_trials
from bayesnav.pipeline.ingestion import ingest
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    ingest(job, CueCombination, read_trials, simulate_dataset, screen, likely_mistakes)
