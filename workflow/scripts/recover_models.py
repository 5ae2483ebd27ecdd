"""How often the thesis's designs pick the generating model."""

import pandas as pd

from bayesnav.pipeline.job import Job
from bayesnav.yudice.confusion import confusion


def main(job: Job) -> None:
    nothing = pd.DataFrame(columns=["design"])
    job.write(confusion=confusion(job.params["seed"]) if job.params["wanted"] else nothing)
