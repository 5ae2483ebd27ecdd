"""A dataset's findings and methods in plain sentences, worded from its result tables."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pandas as pd

from bayesnav.core.statistics import DECISIVE
from bayesnav.cue_combination.answers.findings import (
    QUESTIONS,
    answer,
    by_size,
    of_weights,
    pooled_answer,
)
from bayesnav.cue_combination.answers.questions import YES
from bayesnav.cue_combination.calibration.calibrated import CANNOT_TELL, NO_PULL, POOR_FIT, PULL
from bayesnav.cue_combination.published.weighted_loss import why_no_fit
from bayesnav.cue_combination.settings import EFFECT_OF_INTEREST
from bayesnav.cue_combination.theory.findings import TOPICS, strategies
from bayesnav.reports import differences as comparison
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import (
    from_log,
    group_label,
    interval,
    number,
    p_value,
    percent,
    with_names,
)

TARGET_DEPENDENCE = 0.05  # of the variance; more than this earns a notice
NO_COMPRESSION = (
    "It assumes that responses are not compressed toward the middle of their range, which these "
    "targets vary too little to show."
)
VERDICTS = {
    PULL: "Weights follow the cues' reliability less than optimal ones would, as a pull toward "
    "the midpoint predicts",
    NO_PULL: "There is little or no pull toward the cues' midpoint",
    CANNOT_TELL: "These data cannot tell whether responses are pulled toward the cues' midpoint",
    POOR_FIT: "Weighted loss does not fit these weights, so r should not be interpreted",
}


class _Group:
    """One group's rows of each table, and the sentences that they support."""

    def __init__(self, results: Folder, name: str) -> None:
        self.results, self.name = results, name
        self.unit = results.settings["unit"]
        (self.cue_a, self.cue_b) = results.settings["cues"].values()
        self.people, self.fit = self.table("cue_weights"), self.rows("calibrated")[0]

    def table(self, table: str) -> pd.DataFrame:
        return self.results.of_group(table, self.name)

    def rows(self, table: str) -> list[pd.Series]:
        return [row for _, row in self.table(table).iterrows()]

    @property
    def label(self) -> str:
        return group_label(self.name, len(self.people))

    def notices(self) -> Iterator[str]:
        if self.fit.target_dependence > TARGET_DEPENDENCE:
            yield (
                f"{self.label}: errors depend on the target, which explains at least "
                f"{percent(self.fit.target_dependence)} of their variance. The calibrated test "
                "takes out a straight trend, but the paper's method does not, so its SDs are too "
                "large. Give each target a pool of its own, with `columns.pool`."
            )
        if self.fit.verdict == POOR_FIT and not self.results.simulated:
            yield (
                f"{self.label}: a poor fit can come from the config. Check the conflict's sign and "
                "size on each trial, and that the axes are not swapped or "
                "mirrored."
            )

    def verdict(self) -> str:
        fit = self.fit
        if fit.note:
            return (
                f"{VERDICTS[CANNOT_TELL]}, because "
                f"{with_names(fit.note, self.results.settings['cues'])}."
            )
        if fit.verdict == POOR_FIT:
            return f"{VERDICTS[POOR_FIT]} (test of fit, {p_value(fit.p_fit)})."
        others = self.table("robustness").dropna(subset="r").verdict
        text = (
            f"{VERDICTS[fit.verdict]}: r = {interval(fit, 'r')}, one-sided {p_value(fit.p_value)}."
        )
        if changed := (others != fit.verdict).sum():
            text += f" That verdict changes in {changed} of {len(others) - 1} reanalyses."
        if fit.verdict == PULL and np.isnan(fit.compression):
            text += f" {NO_COMPRESSION}"
        return text

    def gain(self) -> Iterator[str]:
        fit = self.fit
        if np.isnan(fit.get("weight_signed", np.nan)):
            return
        if not self.people.n_combined.any() and len(self.table("weight_by_size")) < 2:
            yield (
                "Without combined trials, the weight rests on the shift from the other trials or, "
                "with none, from the target. It assumes that both cues together add no bias."
            )
        if np.isnan(fit.compression):
            yield "The targets vary too little to show compression, so weights assume none."
        if fit.gain_se > 1e-4:
            yield (
                f"A response moves {interval(fit, 'gain')} times as far as its goal does. Signed "
                "weights are divided by each person's gain."
            )
        elif abs(fit.share_walked - 1) > 0.02:
            yield (
                f"Responses reach {percent(fit.share_walked)} of the target. Weights take that as "
                "a constant bias. If it is a share of the way from 0, the mean weight is "
                f"{fit.weight_signed_otherwise:.2f}. The verdict holds either way."
            )

    def weighting(self) -> Iterator[str]:
        fit = self.fit
        if fit.note:
            return
        if fit.verdict == PULL:
            yield "Weighted loss is one account of that. Any that flattens the weights fits too."
        if (self.table("robustness").dropna(subset="r").verdict == fit.verdict).all():
            yield "No other outlier rule, and no one participant left out, changes the verdict."
        if fit.verdict == POOR_FIT:
            return
        if fit.preference_low > 0 or fit.preference_high < 0:
            cue = self.cue_a if fit.preference > 0 else self.cue_b
            least = min(abs(fit.preference_low), abs(fit.preference_high))
            size = (
                f", by at least {least:.2f} in log odds"
                if np.isfinite(least)
                else ", and seems to follow it alone"
            )
            yield f"Apart from any pull, the group prefers {cue}{size} (95% interval)."
        else:
            yield "Apart from any pull, no general preference for either cue is established."
        for check in self.rows("design_check"):
            yield (
                "In simulations of this design, the calibrated test has "
                f"{percent(check.calibrated_false_positives)} "
                f"false positives, and {percent(check.calibrated_power)} power for r = "
                f"{EFFECT_OF_INTEREST}. False positives are "
                f"{percent(check.false_positives_short)} if people stop 15% short, and "
                f"{percent(check.false_positives_compressed)} if responses are compressed by 15%"
                + (", which this design cannot detect." if np.isnan(fit.compression) else ".")
            )

    def answer(self, question: str) -> list[str]:
        cues = self.results.settings["cues"]
        return [" ".join(answer(self.results["answers"], self.name, question, cues))]

    def precision(self) -> Iterator[str]:
        names = {"cue_a": f"{self.cue_a} alone", "cue_b": f"{self.cue_b} alone", "combined": "both"}
        means = {name: self.people[f"sd_{key}"].mean() for key, name in names.items()}
        listed = (f"{number(sd, 2)} with {name}" for name, sd in means.items() if sd > 0)
        if text := ", ".join(listed):
            yield f"The mean SD, in {self.unit}, was {text}."
        for row in self.rows("combination"):
            if row.benchmark == "alternation":
                yield (
                    f"In {row.condition} trials it was {interval(row, 'sd_ratio')} times that of "
                    "alternating between the cues."
                )

    def published(self) -> Iterator[str]:
        if reason := why_no_fit(self.people):
            yield f"The paper's model was not fitted, because {reason}."
        elif (
            self.people.weight_empirical.mean() - self.people.weight_optimal.mean()
        ) * self.fit.get("weight_excess", 0) < 0:
            yield (
                f"Its unsigned weight on {self.cue_a} lies on the other side of the optimum from "
                "the signed one, because noise draws it toward ½. Report the signed one."
            )
        for fit, check in zip(self.rows("weighted_loss"), self.rows("design_check"), strict=True):
            yield (
                f"That method gives r = {fit.r:.3f} "
                f"({_favours(fit.log_bf_standard)}). For exactly optimal navigators in this "
                f"design it would give r = {check.optimal_r_median:.2f} (95% of cohorts: "
                f"{check.optimal_r_low:.2f} to {check.optimal_r_high:.2f}), and would favour "
                f"weighted loss in {percent(check.published_false_positives)} of cohorts."
            )
        for models in self.rows("variance_models"):
            yield (
                "With that r, weighted loss predicts a conflict SD of "
                f"{number(models.sd_average, 2)}, against "
                f"{number(models.sd_observed, 2)} observed "
                f"({_favours(models.log_bf_standard_vs_average)})."
            )


def _favours(log_bf: float) -> str:
    side = "the standard model" if log_bf > 0 else "weighted loss"
    if abs(log_bf) < np.log(DECISIVE):
        side = "neither model"
    return f"Bayes factor {from_log(log_bf)}, favouring {side}"


def _geometry(results: Folder) -> str:
    """What the config implies, in the data's units, to be held against the apparatus."""
    trials = results["trials"].query("excluded == ''")
    sentences, unit = [], results.settings["unit"]
    if "target_x" in trials:
        path = np.hypot(*(trials[f"target_{a}"] - trials.get(f"start_{a}", 0) for a in "xy"))
        start = "the start" if "start_x" in trials else "the start, which is taken to be (0, 0)"
        sentences.append(f"Targets lie {number(path.mean())} {unit} from {start}, on average.")
    if len(moves := trials[trials.condition == "conflict"]):
        size = np.hypot(moves.conflict_along, moves.conflict_across).mean()
        sentences.append(
            f"The cues are {number(size)} {unit} apart in the average conflict trial. "
            "Weights depend on that."
        )
    return " ".join(sentences)


def headline(results: Folder) -> Html:
    answers, cues, sizes = results["answers"], results.settings["cues"], list(by_size(results))
    more = {"optimal_weight": " ".join(sizes if len(sizes) < 3 else [])}
    asked = (question for question in QUESTIONS if question != "pull")
    return page.joined(pooled_answer(answers, q, cues, more.get(q, "")) for q in asked)


def differences(results: Folder) -> Html:
    """What differed between groups, and then the pull."""
    answers = results["answers"]
    assumes = answers.answer.iloc[-1] == YES and results["calibrated"].compression.isna().any()
    return page.joined(
        [
            comparison.headline(results, of_weights(results), skipped=["weight_empirical"]),
            pooled_answer(answers, "pull", results.settings["cues"], NO_COMPRESSION * int(assumes)),
            results.answer("What did they do when the cues disagreed?", strategies),
        ]
    )


def findings(results: Folder) -> Html:
    groups = {name: _Group(results, name) for name in results["calibrated"].group}
    parts = [page.element("p", text, "notice") for own in groups.values() for text in own.notices()]
    parts.append(page.element("p", _geometry(results)))
    for check in results["pooled_check"].itertuples():
        alone = results["design_check"].calibrated_power
        text = (
            "In simulations of this design, the pooled test of the pull has "
            f"{percent(check.power)} power for r = {EFFECT_OF_INTEREST}, with "
            f"{percent(check.false_positives)} false positives. One group alone has "
            f"{percent(alone.min())} to {percent(alone.max())}. It assumes that a person's "
            "preference for one cue is the same in each of their groups. Each group's own answers "
            "are not corrected for the number of groups."
        )
        parts.append(page.element("p", text))

    def topic(
        question: str, *more: Callable[[_Group], Iterable[str]]
    ) -> Callable[[Folder, str], list[str]]:
        def sentences(_: Folder, name: str) -> list[str]:
            # One group's answers stand at the top of the report.
            first = groups[name].answer(question) * (len(groups) > 1 and question != "pull")
            return first + [text for words in more for text in words(groups[name])]

        return sentences

    topics = {
        QUESTIONS["combined"]: topic("combined", _Group.precision),
        QUESTIONS["optimal_precision"]: topic("optimal_precision"),
        QUESTIONS["optimal_weight"]: topic("optimal_weight", _Group.gain),
        QUESTIONS["pull"]: topic("pull", lambda own: [own.verdict()], _Group.weighting),
    }
    return page.joined([*parts, results.findings_by_group(topics | TOPICS)])


def as_published(results: Folder) -> Html:
    return results.answer("What does it say?", lambda _, group: _Group(results, group).published())
