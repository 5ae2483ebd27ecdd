"""The curves of the explanatory figures, and simulated responses to large conflicts."""

import pandas as pd

from bayesnav.papers.mcnamara_chen_2022.explanations import curves, large_conflicts
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    nothing = pd.DataFrame(columns=["group"])
    responses = large_conflicts(job.seed) if job.params["wanted"] else nothing
    job.write(curves=curves(), large_conflicts=responses)
