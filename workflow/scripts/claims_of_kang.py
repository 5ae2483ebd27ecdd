"""Our value for each claim of the abstract, and its analytic argument."""

import numpy as np
import pandas as pd

from bayesnav.papers.kang.claims import our_values
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import trusted
from bayesnav.reports.scorecard import claims_table
from bayesnav.rooms.vision import landmark_resolution


def main(job: Job) -> None:
    ours = our_values(trusted(job.params["originals"]))
    ahead, aside = (a.ravel() for a in np.meshgrid(np.linspace(5, 75, 71), [4, 18]))
    resolution = {"ahead": ahead, "aside": aside, "resolution": landmark_resolution(ahead, aside)}
    job.write(claims=claims_table(ours), resolution=pd.DataFrame(resolution))
