"""What reports and manuscripts say of cue combination."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.models import labels
from bayesnav.core.statistics import ALPHA
from bayesnav.cue_combination import findings
from bayesnav.cue_combination.answers.findings import band
from bayesnav.cue_combination.answers.questions import NO, NOT_EVERYWHERE, YES
from bayesnav.cue_combination.conditions import CONDITIONS
from bayesnav.cue_combination.strategies import MODELS
from bayesnav.cue_combination.summaries import OUTLIER
from bayesnav.reports import apa
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.sketches import Series, sketch
from bayesnav.reports.story import Own, Shown, Story
from bayesnav.reports.wording import group_name, listed, p_value, with_names

QUESTIONS = {
    "combined": "SD over the better cue's",
    "optimal_precision": "SD over the optimum",
    "optimal_weight": "Weight less the optimal one",
    "optimal_weight_direction": "The same in direction",
    "used_cue_a": "Weight on cue A",
    "pull": "Pull, r",
}


def _conflict(results: Folder, kept: pd.DataFrame) -> str:
    moves = sorted(set(kept.conflict_size) - {0})
    sizes = (
        listed(f"{size:g}" for size in moves)
        if len(moves) < 9
        else f"{moves[0]:.3g} to {moves[-1]:.3g}"
    )
    sizes, unit = sizes.replace("-", "−"), results.settings["unit"]
    if "target_x" in kept:
        return f"turned {sizes}° about the start"
    if results.settings["circular"]:
        return f"turned {sizes}°"
    return f"shifted by {sizes}{' ' * (unit != '°')}{unit}"


def task(results: Folder) -> str:
    kept, (cue_a, cue_b) = (
        results["trials"].query("excluded == ''"),
        results.settings["cues"].values(),
    )
    ways = [f"{cue_a} alone", f"{cue_b} alone", "both"]
    had = [way for way, name in zip(ways, CONDITIONS, strict=False) if name in set(kept.condition)]
    if "conflict" in set(kept.condition):
        had.append(f"both in conflict ({cue_a} {_conflict(results, kept)})")
    verb = (
        "returned to a place"
        if "target_x" in kept
        else "judged a direction"
        if results.settings["circular"]
        else "judged a position"
    )
    return f"Participants {verb}, with {listed(had)}."


def pooled(results: Folder) -> pd.DataFrame:
    answers = results["answers"]
    return answers[(answers.group == answers.group.iloc[-1]) & (answers.note == "")].set_index(
        "question"
    )


def methods(results: Folder) -> Iterator[str]:
    settings, kept, asked = (
        results.settings,
        results["trials"].query("excluded == ''"),
        pooled(results).index,
    )
    if settings["drop_outliers"]:
        yield (
            "A response was an outlier if its distance from the centroid of its participant, "
            f"condition and pool reached Q3 + {settings['outlier_fence']:g} IQR."
        )
    yield (
        f"SDs were {'radial, and ' * ('target_x' in kept)}taken about those centroids, with the "
        f"divisor {settings['variance_divisor'].replace('-', '−')}."
    )
    if settings["circular"]:
        yield "Each direction was taken on the turn nearest the circular mean of its condition."
    if "combined" in asked:
        yield (
            "The SD with both cues, in agreement or in a conflict no larger than their noise, was "
            "compared on the log scale with that of each person's better cue and with the optimum."
        )
    if "used_cue_a" in asked:
        yield (
            f"The signed weight on {settings['cues']['cue_a']} was the slope of responses on its "
            "displacement, divided by the person's response gain where the design showed that."
        )
    if {"combined", "optimal_weight"} & set(asked):
        margins = settings["margins"]
        yield (
            "Each group was fitted as one, with standard errors from its trials."
            if (results["people"].individuals > 1).any()
            else "Benchmarks were corrected for the noise in the single-cue SDs, and each person "
            "counted once in the t-tests."
        )
        yield (
            "Optimality was tested by two one-sided tests "
            f"(Schuirmann, 1987), with margins of {margins['precision']:.0%} for the SD"
            + (f" and ±{margins['weight']:g} for the weight" if "optimal_weight" in asked else "")
            + "."
        )
    if "pull" in asked:
        yield (
            "The pull toward the cues' midpoint (r; McNamara & Chen, 2022) was fitted to the "
            "signed weights by weighted least squares, beside a general preference for one cue."
        )
    if len(results["strategies"]):
        yield (
            f"We fitted {results['strategies'].model.nunique()} strategies to each participant by "
            "maximum likelihood, and compared them by BIC."
        )


def tested(results: Folder) -> list[str]:
    """The pooled answers on precision and weight, in APA style."""
    rows, cue, sentences = pooled(results), results.settings["cues"]["cue_a"], []
    openings = {
        "combined": "With both cues, the SD as a share of the better cue's was",
        "optimal_precision": "As a share of the optimum it was",
        "used_cue_a": f"The signed weight on {cue} was",
        "optimal_weight": "It differed from the optimal weight by",
        "optimal_weight_direction": "In direction alone, it differed by",
    }
    for question in (question for question in openings if question in rows.index):
        row = rows.loc[question]
        text = f"{openings[question]} {apa.estimate(row, 'estimate', 2)}, {apa.t_test(row)}"
        if pd.notna(row.get("p_equivalence")):
            shown = "was" if row.p_equivalence < ALPHA else "was not"
            text += f"; equivalence {shown} shown, {p_value(row.p_equivalence)}"
        sentences.append(f"{text}.")
        if row.answer == NOT_EVERYWHERE:
            own = results["answers"]
            own = own[(own.question == question) & (own.answer == NO)]
            each = (
                f"{apa.estimate(row, 'estimate', 2)} in {group_name(row.group)}"
                for _, row in own.iterrows()
            )
            sentences.append(f"That mean did not hold in every group: it was {listed(each)}.")
    return sentences


def results(results: Folder) -> Iterator[str]:
    rows, sentences = pooled(results), tested(results)
    if "pull" in rows.index:
        row = rows.loc["pull"]
        outcome = {YES: "There was a pull", NO: "There was little or no pull"}
        sentences.append(
            f"{outcome.get(row.answer, 'The data left open whether there was a pull')}, "
            f"r = {apa.estimate(row, 'estimate', 2)}, one-sided {p_value(row.p_value)}."
        )
    yield " ".join(sentences)
    for group, sizes in results["weight_by_size"].groupby("group"):
        each = (
            f"{apa.estimate(row, 'weight_signed', 2)} at {band(results, row)}"
            for _, row in sizes.iterrows()
        )
        where = "" if group == "all" else f" in {group_name(group)}"
        yield f"By the size of the conflict, the weight{where} was {'; '.join(each)}."


def answers_shown(results: Folder) -> Shown:
    names = {key: with_names(name, results.settings["cues"]) for key, name in QUESTIONS.items()}
    answers = results["answers"].query("note == ''")
    return Shown(
        "answers",
        "The tests behind the answers. Ratios of SDs are tested on the log scale.",
        "group question n estimate estimate_low estimate_high t df p_value effect_size "
        "p_equivalence",
        answers.assign(question=answers.question.map(names)),
    )


def main_tables(results: Folder) -> Iterator[Shown]:
    yield answers_shown(results)
    yield Shown(
        "weight_by_size",
        "The weight at each size of conflict.",
        "group size_from size_to n weight_signed weight_signed_low weight_signed_high",
    )


def participant(results: Folder, own: Own) -> Html:
    trials, unit = own("trials"), results.settings["unit"]
    names = {**results.settings["cues"], "combined": "Both", "conflict": "Conflict"}
    planar, several, series = "target_x" in trials, trials.conflict_size.nunique() > 2, []
    x, y = (
        (-trials.error_across, trials.error_along)
        if planar
        else (trials.conflict_size, trials.error_along)
    )
    if not planar:  # those without a conflict stand side by side
        step = 0.04 * (np.ptp(x.fillna(0)) or 1) * (1 if several else 3)
        x = x + step * trials.condition.map({"cue_a": -2, "cue_b": -1}).fillna(0)
    for condition, name in names.items():
        for reason in ("", OUTLIER):
            if (rows := (trials.condition == condition) & (trials.excluded == reason)).any():
                series.append(Series(name, x[rows], y[rows], "crosses" if reason else "dots"))
    if planar:
        series.append(Series("", [0], [0], "crosses"))
        plot = sketch(series, f"Right of the target ({unit})", f"Beyond it ({unit})", to_scale=True)
    else:
        ends = trials.conflict_size[trials.excluded == ""].agg(["min", "max"])
        both = trials[(trials.excluded == "") & trials.condition.isin(["combined", "conflict"])]
        for weight in own("signed_weights").weight_signed:
            line = both.error_along.mean() + weight * (ends - both.conflict_size.mean())
            series.append(Series("", ends, line, "line"))
        plot = sketch(series, f"Conflict ({unit})", f"Error ({unit})")
    fits = own("strategies").replace({"model": labels(MODELS)})
    return plot + results.table("strategies", "", "model log_evidence sd_cue_a sd_cue_b", fits)


def references(results: Folder) -> list[str]:
    equivalence = {"combined", "optimal_weight"} & set(pooled(results).index)
    return ["mcnamara2022"] + (["schuirmann1987"] if equivalence else [])


STORY = Story(
    task=task,
    headline=findings.headline,
    differences=findings.differences,
    methods=methods,
    results=results,
    tables=main_tables,
    references=references,
    participant=participant,
    legend="Dots are responses about the target, and coloured crosses are outliers. In 1-D, the "
    "line's slope is the signed weight.",
)
