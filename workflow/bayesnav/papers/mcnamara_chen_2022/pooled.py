"""The paper's question, and a lab's, from all of Chen et al.'s people at once."""

import numpy as np
import pandas as pd

from bayesnav.core.estimates import EVERY
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.answers.pooled import Evidence, pooled_verdict
from bayesnav.cue_combination.answers.questions import COLUMNS, answers, qualified
from bayesnav.cue_combination.settings import Margins
from bayesnav.papers.mcnamara_chen_2022.paper import REANALYSED
from bayesnav.reports.folder import Folder, stacked

OF_THE_PAPER = "reanalysed"


def _pull(experiments: list[Folder]) -> dict[str, object]:
    curves = [results["pull_evidence"] for results in experiments]
    deviance = np.sum([curve[["deviance", "deviance_otherwise"]].T for curve in curves], 0)
    df, n = (sum(curve[column][0] for curve in curves) for column in ("df", "n"))
    return pooled_verdict(Evidence(deviance, df), stacked(experiments, "calibrated").p_fit, n)


def pooled_answers(experiments: list[Folder]) -> pd.DataFrame:
    """Each experiment had its own people, and stands here as one group."""
    if not (experiments := [results for results in experiments if len(results["pull_evidence"])]):
        return from_rows([], COLUMNS)
    people = stacked(experiments, "people")
    people["person"] = people.groupby(["dataset", "person"]).ngroup()
    rows = stacked(experiments, "estimates").merge(people)
    pools = {results.name: [results] for results in experiments}
    if 1 < len(theirs := [own for own in experiments if own.name in REANALYSED]) < len(experiments):
        pools[OF_THE_PAPER] = theirs
    tables = [
        answers(
            rows[rows.dataset.isin([own.name for own in members])].assign(group=name),
            pd.DataFrame([{"group": name} | _pull(members)]),
            Margins(),
        )
        for name, members in (pools | {EVERY: experiments}).items()
    ]
    table = pd.concat(tables, ignore_index=True)
    table.update(qualified(table[table.group != OF_THE_PAPER]).answer)
    return table
