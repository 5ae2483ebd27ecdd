"""McNamara & Chen's comparisons over all six of their groups, and our value for each claim."""

from bayesnav.papers.mcnamara_chen_2022 import explanations
from bayesnav.papers.mcnamara_chen_2022.claims import our_values, pooled_tables
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import trusted
from bayesnav.reports.scorecard import claims_table


def main(job: Job) -> None:
    originals = trusted(job.params["originals"])
    tables = pooled_tables(originals)
    ours = our_values(originals, tables)
    ours |= explanations.our_values(job.read("large_conflicts"), job.read("curves"))
    job.write(claims=claims_table(ours), **tables)
