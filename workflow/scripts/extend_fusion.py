"""Fusion with full covariances, and with the stated prior, correlation and losses."""

from bayesnav.cue_combination.summaries import with_both_cues
from bayesnav.cue_combination.theory.covariance import compare_covariances
from bayesnav.cue_combination.theory.losses import decision_tests, decisions
from bayesnav.cue_combination.theory.prior_use import compare_prior_use
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials, dataset = with_both_cues(job.read("trials")), job.settings
    scores, tests = compare_covariances(trials)
    job.write(covariance_models=scores, covariance_tests=tests)
    people, tests = compare_prior_use(trials, dataset)
    job.write(stated=people, stated_tests=tests)
    actions = decisions(trials, dataset)
    job.write(decisions=actions, decision_tests=decision_tests(actions))
