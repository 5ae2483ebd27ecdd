"""Our speed beside that of the usual way."""

import pandas as pd

from bayesnav.benchmarks import (
    causal_inference,
    cue_combination,
    interfaces,
    likelihoods,
    pointing,
    psychometric,
    release,
    rooms,
    two_stage,
)
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    suites = (
        interfaces,
        release,
        cue_combination,
        two_stage,
        likelihoods,
        pointing,
        psychometric,
        rooms,
        causal_inference,
    )
    rows = [row for suite in suites for row in suite.rows(job.seed)]
    job.write(benchmark=pd.DataFrame(rows))
