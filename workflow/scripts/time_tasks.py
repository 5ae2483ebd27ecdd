"""Our speed beside that of the usual way."""

import pandas as pd

from bayesnav.benchmarks import (
    causal_inference,
    cue_combination,
    interfaces,
    pointing,
    rooms,
    two_stage,
)
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    job.write(
        benchmark=pd.DataFrame(
            [
                row
                for tasks in (
                    interfaces,
                    cue_combination,
                    two_stage,
                    pointing,
                    rooms,
                    causal_inference,
                )
                for row in tasks.rows(job.params["seed"])
            ]
        )
    )
