"""How often the thesis's designs pick the generating model."""

import pandas as pd

from bayesnav.papers.yudice_2022.confusion import confusion
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    nothing = pd.DataFrame(columns=["design"])
    job.write(confusion=confusion(job.seed) if job.params["wanted"] else nothing)
