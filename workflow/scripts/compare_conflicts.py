"""Responses by size of conflict, and each participant's strategy."""

from bayesnav.core.selection import compare_by_group
from bayesnav.cue_combination.theory.conflicts import by_conflict, strategies
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials, dataset = job.read("trials"), job.settings
    fits = strategies(trials, dataset)
    job.write(
        by_conflict=by_conflict(trials, dataset),
        strategies=fits,
        strategy_comparison=compare_by_group(fits),
    )
