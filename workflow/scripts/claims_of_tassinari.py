"""The paper's own design, and our value for each of its claims."""

from bayesnav.papers.tassinari_2006.claims import our_values
from bayesnav.pipeline.job import Job
from bayesnav.pointing.observers import hit_surface, observer_table
from bayesnav.pointing.settings import DOT_COUNTS, Task
from bayesnav.reports.folder import trusted
from bayesnav.reports.scorecard import claims_table


def main(job: Job) -> None:
    ours = our_values(trusted(job.params["originals"]))
    job.write(
        claims=claims_table(ours),
        hit_surface=hit_surface(Task(), DOT_COUNTS),
        observers=observer_table(Task(), DOT_COUNTS),
    )
