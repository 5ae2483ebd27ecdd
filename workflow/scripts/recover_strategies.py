"""How often a strategy is recognised at Zhao & Warren's conflicts."""

import pandas as pd

from bayesnav.papers.mcnamara_chen_2022.explanations import strategy_confusion
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    nothing = pd.DataFrame(columns=["generating"])
    shares = strategy_confusion(job.seed) if job.params["wanted"] else nothing
    job.write(strategy_confusion=shares)
