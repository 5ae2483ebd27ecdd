"""Sentences on strategies, covariances, a stated prior and stated losses."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.caveats import unconverged
from bayesnav.core.comparisons import rows_under
from bayesnav.core.models import labels
from bayesnav.core.statistics import ALPHA
from bayesnav.cue_combination.strategies import MODELS
from bayesnav.reports.folder import Folder
from bayesnav.reports.selection import commonest
from bayesnav.reports.wording import interval, measured, number


def strategies(results: Folder, group: str) -> Iterator[str]:
    if len(rows := results.of_group("strategy_comparison", group)):
        yield commonest(rows, labels(MODELS))
        yield from unconverged(results.of_group("strategies", group))
        yield from unconverged(rows, "shares of the strategies")


def covariances(results: Folder, group: str) -> Iterator[str]:
    def outcome(row: pd.Series) -> str:
        if row.estimate_low <= 0 <= row.estimate_high:
            return "about as well as"
        return "better than" if row.estimate > 0 else "worse than"

    for loss in ("squared", "weighted"):
        if (rows := rows_under(results.of_group("covariance_tests", group), f"{loss}_loss")).empty:
            continue
        paper, control = rows.loc["full_round"], rows.loc["full_scalar"]
        yield (
            f"Under {loss} loss, full-covariance fusion predicts held-out trials {outcome(paper)} "
            f"the scalar model, by {measured(paper, 'estimate')} in log likelihood a trial. It "
            f"predicts them {outcome(control)} a scalar weight with the same elongated scatter, "
            f"by {measured(control, 'estimate')}."
        )


def prior(results: Folder, group: str) -> Iterator[str]:
    tests = {row.id: row for _, row in results.of_group("stated_tests", group).iterrows()}
    if "weight/using" in tests:
        ignoring, using = tests["weight/ignoring"], tests["weight/using"]
        verdict = {
            (True, False): "That rules out ignoring the prior, and is consistent with using it",
            (
                False,
                True,
            ): "That rules out using the prior optimally, and is consistent with ignoring it",
            (True, True): "That fits neither ignoring the prior nor using it optimally",
            (False, False): "These data cannot tell using the prior from ignoring it",
        }[ignoring.p_value < ALPHA, using.p_value < ALPHA]
        yield (
            f"The prior gets a weight of {interval(ignoring, 'estimate')}. The optimal one is "
            f"{ignoring.estimate - using.estimate:.2f}. {verdict}."
        )
    elif results.settings["prior"]:
        yield "The prior's weight cannot be tested without varying targets and three participants."
    rho = results.settings["cue_correlation"]
    fusion = f"fusing cues that correlate by {rho:g}" if rho else "fusing the cues alone"
    for test, what in (("ignoring", fusion), ("using", "using the prior too")):
        if (id := f"log_sd/{test}") in tests:
            yield (
                f"The log of the observed SD over that of {what} is "
                f"{interval(tests[id], 'estimate')}."
            )


def losses(results: Folder, group: str) -> Iterator[str]:
    for name, rows in results.of_group("decisions", group).groupby("loss", sort=False):
        text = (
            f"Under the loss “{name}”, the Bayes action lies "
            f"{number(rows.bayes_action.mean())} {results.settings['unit']} beyond the "
            "estimate, on average."
        )
        tests = results.of_group("decision_tests", group)
        for _, test in tests[tests.id == name].iterrows():
            text += (
                f" Combined responses lie {measured(test, 'estimate')} beyond that, with any "
                "perceptual bias."
            )
        yield text


TOPICS = {
    "Was the stated prior or correlation used?": prior,
    "Does the shape of the scatter matter?": covariances,
    "What do the stated losses ask for?": losses,
}
