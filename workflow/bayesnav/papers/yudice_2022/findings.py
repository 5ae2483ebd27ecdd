"""The thesis across datasets, in a sentence."""

from bayesnav.magnitude import findings as magnitude
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.triangle import findings as triangle


def across_datasets(folders: list[Folder]) -> Html:
    question = "Do priors that learn from trial to trial explain errors in magnitudes and homing?"
    by_kind = {"magnitude": magnitude.verdicts, "triangle": triangle.verdicts}
    verdicts = [
        verdict
        for results in folders
        if not (results.simulated or results.withheld)
        for group in results["trials"].query("excluded == ''").group.unique()
        for verdict in by_kind[results.kind](results, group)
    ]
    if not verdicts:
        return page.answer(question, "Not tested.", "This run has no real participants to say.")
    clear = sum(verdict.has_winner for verdict in verdicts)
    return page.answer(
        question,
        "Left open." if clear < len(verdicts) else "See each dataset.",
        f"On other labs' real data, held-out prediction singles out a model in {clear} of "
        f"{len(verdicts)} comparisons.",
    )
