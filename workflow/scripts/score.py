"""Our value beside each published claim."""

from bayesnav.cue_combination.paper import our_values
from bayesnav.pipeline.job import Job, run
from bayesnav.reports.folder import Folder
from bayesnav.reports.scorecard import scorecard


def main(job: Job) -> None:
    originals = [Folder(path) for path in job.params["originals"]]
    pooled = {table: job.read(table) for table in ("pooled_regressions", "pooled_models")}
    job.write(scorecard=scorecard(our_values(originals, pooled)))


if __name__ == "__main__":
    run(main)
