"""The thesis across datasets, in a sentence."""

from bayesnav.core.models import labels
from bayesnav.magnitude.models import MODELS
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.triangle.findings import names

THAT_LEARN = {"two_stage", "egocentric", "two_state", "trigonometric", "five_priors"}


def across_datasets(folders: list[Folder]) -> Html:
    question = "Do priors that learn from trial to trial explain errors in magnitudes and homing?"
    if not (real := [own for own in folders if not (own.simulated or own.withheld)]):
        return page.answer(question, "Not tested.", "This run has no real participants to say.")
    known, parts, learn = labels(MODELS) | names(), [], []
    for results in real:
        winners = results["model_comparison"].query("singled_out").model.unique()
        found = " and ".join(f"the {known[name]} model" for name in winners)
        parts.append(f"{results.title}: {found or 'no model'} is singled out.")
        learn.append(bool(len(winners)) and set(winners) <= THAT_LEARN)
    verdict = "Yes." if all(learn) else "In part." if any(learn) else "That is not shown."
    return page.answer(question, verdict, " ".join(parts))
