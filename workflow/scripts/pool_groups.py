"""McNamara & Chen's comparisons over their groups, the pooled answers, and each claim."""

from bayesnav.papers.mcnamara_chen_2022 import explanations
from bayesnav.papers.mcnamara_chen_2022.claims import our_values, pooled_tables
from bayesnav.papers.mcnamara_chen_2022.paper import REANALYSED
from bayesnav.papers.mcnamara_chen_2022.pooled import pooled_answers
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import trusted
from bayesnav.reports.scorecard import claims_table


def main(job: Job) -> None:
    experiments = trusted(job.params["originals"])
    originals = [results for results in experiments if results.name in REANALYSED]
    tables = pooled_tables(originals)
    ours = our_values(originals, tables)
    ours |= explanations.our_values(job.read("large_conflicts"), job.read("curves"))
    job.write(claims=claims_table(ours), pooled_answers=pooled_answers(experiments), **tables)
