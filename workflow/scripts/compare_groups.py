"""Differences between groups, interactions, and slopes on covariates, for any kind."""

from bayesnav.comparison.contrasts import contrasts, simple_contrasts
from bayesnav.comparison.models import anovas, covariate_slopes, descriptives
from bayesnav.comparison.samples import samples
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    estimates, people = job.read("estimates"), job.read("people")
    measures = list(samples(estimates, job.read("groups"), people))
    job.write(
        descriptives=descriptives(estimates, people),
        contrasts=contrasts(measures),
        simple_contrasts=simple_contrasts(measures),
        anovas=anovas(measures),
        covariate_slopes=covariate_slopes(measures, job.read("covariates")),
    )
