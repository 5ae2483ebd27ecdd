"""Where the model gives what the seven studies found, and where it does not."""

import pandas as pd

from bayesnav.papers.kang.claims import our_values
from bayesnav.papers.kang.paper import PAPER
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.scorecard import judged
from bayesnav.reports.wording import listed


def claims_of(folders: list[Folder]) -> pd.DataFrame:
    claims = judged(PAPER, our_values([own for own in folders if not own.withheld])).query(
        "status != 'not run' and basis == 'computed'"
    )
    parts = claims.claim.str.partition(": ").reindex(columns=[0, 2])
    return claims.assign(study=parts[0], effect=parts[2])


def studies(results: Folder) -> list[str]:
    """Their keys among the references."""
    names = claims_of([results]).study.unique()
    return [name.split()[0].replace("'", "").lower() + name[-4:] for name in names]


def against_the_studies(results: Folder) -> Html:
    parts = []
    for study, rows in claims_of([results]).groupby("study", sort=False):
        missed = rows[rows.status == "differs"]
        verdict = "No." if len(missed) == len(rows) else "In part." if len(missed) else "Yes."
        text = f"It gives {len(rows) - len(missed)} of the {len(rows)} effects, in direction."
        misses = [
            f"It misses: {row.effect}. That should be "
            f"{'above' if row.published[0] == '>' else 'below'} 0, and is {row.ours}. {row.why}"
            for row in missed.itertuples()
        ]
        parts.append(page.answer(f"Does it give what {study} found?", verdict, text))
        parts += [page.bullets(misses)] if misses else []
    return page.joined(parts)


def across_studies(folders: list[Folder]) -> Html:
    question = "Does visual uncertainty explain the effects of a room's shape?"
    if (claims := claims_of(folders)).empty:
        return page.answer(question, "Not tested.", "This run has none of its experiments.")
    given = claims.status == "reproduced"
    missed = listed(claims.study[~given].unique())
    return page.answer(
        question,
        "Yes." if given.all() else "In part." if given.any() else "No.",
        f"With our parameters, the model gives {given.sum()} of {len(claims)} effects."
        + (f" It misses some of what {missed} found." if missed else ""),
    )
