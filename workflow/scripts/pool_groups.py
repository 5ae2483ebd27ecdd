"""McNamara & Chen's comparisons over all six of their groups."""

from bayesnav.cue_combination.paper import pooled_tables
from bayesnav.pipeline.job import Job, run
from bayesnav.reports.folder import Folder


def main(job: Job) -> None:
    tables = pooled_tables([Folder(path) for path in job.params["originals"]])
    job.write(**tables)


if __name__ == "__main__":
    run(main)
