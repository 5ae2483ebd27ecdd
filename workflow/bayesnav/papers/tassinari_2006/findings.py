"""The paper across datasets, in a sentence."""

from bayesnav.reports import page
from bayesnav.reports.folder import Folder, stacked
from bayesnav.reports.page import Html

QUESTION = "Do people weigh a prior optimally when they point?"


def across_datasets(paper: Folder, folders: list[Folder]) -> Html:
    ideal = paper["observers"].query("observer == 'ideal'")
    text = (
        "The ideal aim moves from "
        f"{ideal.iloc[0]['shift']:.2f} to {ideal.iloc[-1]['shift']:.2f} of the way to the dots, "
        f"as they grow from {ideal.n_dots.min()} to {ideal.n_dots.max()}. "
    )
    if real := [results for results in folders if not (results.simulated or results.withheld)]:
        return page.answer(
            QUESTION,
            "See each dataset.",
            f"{text}Real participants' median efficiency is "
            f"{stacked(real, 'aim').efficiency.median():.0%}.",
        )
    return page.answer(
        QUESTION,
        "Not tested on people.",
        f"{text}This run has no real participants to hold against that.",
    )
