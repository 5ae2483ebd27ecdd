"""Differences between groups, interactions, and slopes on covariates, for any kind."""

from bayesnav.comparison.contrasts import contrasts, simple_contrasts
from bayesnav.comparison.models import anovas, covariate_slopes
from bayesnav.comparison.samples import samples
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    measures = list(samples(job.read("estimates"), job.read("groups"), job.read("people")))
    job.write(
        contrasts=contrasts(measures),
        simple_contrasts=simple_contrasts(measures),
        anovas=anovas(measures),
        covariate_slopes=covariate_slopes(measures, job.read("covariates")),
    )
