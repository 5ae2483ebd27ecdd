"""The paper across datasets, in a sentence."""

from bayesnav.reports import page
from bayesnav.reports.folder import Folder, stacked
from bayesnav.reports.page import Html
from bayesnav.reports.wording import counted, percent


def across_datasets(folders: list[Folder]) -> Html:
    text = "Do navigators hedge toward the midpoint between two cues? "
    if not (
        real := [results for results in folders if not results.simulated and not results.withheld]
    ):
        return page.element("p", text + "This run has no real participants to say.")
    verdicts = stacked(real, "calibrated").verdict
    rates = stacked(real, "design_check").published_false_positives
    text += f"Of {counted(len(verdicts), 'real group')}, a calibrated test says "
    text += (
        ", ".join(f"“{verdict}” for {count}" for verdict, count in verdicts.value_counts().items())
        + "."
    )
    if len(rates):
        text += (
            f" In these designs the paper's test favours hedging for {percent(rates.min())} to "
            f"{percent(rates.max())} of simulated optimal cohorts."
        )
    return page.element("p", text)
