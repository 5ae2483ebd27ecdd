"""What reports and manuscripts say of localising one of two cues."""

from collections import defaultdict
from collections.abc import Iterator

from bayesnav.causal_inference import findings
from bayesnav.causal_inference.models import MODELS
from bayesnav.causal_inference.settings import CUES, SAME, SIDES
from bayesnav.core.models import labels
from bayesnav.reports import apa, page, tables
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.selection import commonest
from bayesnav.reports.sketches import Series, sketch
from bayesnav.reports.story import Own, Shown, Story
from bayesnav.reports.wording import capital, group_name, listed

ASKED = {
    (*CUES,): "where one of them was",
    (*SIDES,): "whether one was to the left or the right",
    (SAME,): "whether they had one source",
}


def task(results: Folder) -> str:
    (cue_a, cue_b), reports = results.settings["cues"].values(), set(results["trials"].report)
    return (
        f"Two cues, {cue_a} and {cue_b}, came from the same place or from different ones, and "
        f"participants reported {listed(text for own, text in ASKED.items() if reports & {*own})}."
    )


def methods(results: Folder) -> Iterator[str]:
    models = listed(
        MODELS[name].label.lower() for name in results["causal_inference"].model.unique()
    )
    yield (
        f"We fitted observers with Gaussian noise and a Gaussian prior (Körding et al., 2007) to "
        f"each participant by maximum likelihood: {models}. Log evidence was −BIC/2, and the model "
        "was a random effect across participants."
    )
    if extras := [findings.ASSUMED[name] for name in findings.used(results)]:
        yield f"All models had {', and '.join(extras)}."


def results(results: Folder) -> Iterator[str]:
    for group, rows in results["model_comparison"].groupby("group"):
        text = (f"{capital(group_name(group))}: " if group != "all" else "") + commonest(
            rows, labels(MODELS)
        )
        for _, row in rows.dropna(subset="gain").nlargest(1, "gain").iterrows():
            test = f", {apa.t_test(row)}" if row.n >= 3 else ""
            text += (
                f" {MODELS[row.model].label} led {MODELS[row.rival].label.lower()} in log evidence "
                f"by M = {apa.estimate(row, 'gain')}{test}."
            )
        yield " ".join([text, *findings.warnings(results, group)])
    yield " ".join(
        f"{'' if row.group == 'all' else f'In {group_name(row.group)}, '}"
        f"{'For' if row.group == 'all' else 'for'} the share of “same”, {row.effect} gave "
        f"{apa.f_test(row)}."
        for _, row in results["same_anovas"].iterrows()
    )


def main_tables(results: Folder) -> Iterator[Shown]:
    rows = tables.with_model_names(results["model_comparison"], labels(MODELS))
    yield Shown(
        "model_comparison", "The models across participants.", tables.COMPARISON_COLUMNS, rows
    )
    rows = results["beside_published"].replace(
        {"model": labels(MODELS), "parameter": findings.headings_of(results)}
    )
    yield Shown(
        "beside_published",
        "Our means beside the published ones.",
        "parameter model n ours published published_se errors",
        rows,
    )


def participant(results: Folder, own: Own) -> Html:
    fits, unit, series = own("causal_inference"), results.settings["unit"], defaultdict(list)
    best = fits.model[fits.log_evidence.idxmax()]
    checks = own("participant_checks").query("view == 'both cues'")
    for (report, source), rows in checks.groupby(["report", "source"]):
        if source in ("observed", best):
            means = rows.groupby("x").bias.mean()
            label = f"Mean error ({unit})" if report in CUES else "Share of “same” or “right”"
            series[label].append(
                Series(
                    findings.asked(results, report),
                    means.index,
                    means,
                    "line" if source == best else "dots",
                )
            )
    headings = {"model": "Model", "log_evidence": "Log evidence"} | findings.headings_of(results)
    table = tables.table(fits.replace({"model": labels(MODELS)}), "", headings)
    plots = (
        sketch(own, f"Other cue − reported cue ({unit})", label) for label, own in series.items()
    )
    return page.joined([*plots, table])


STORY = Story(
    task=task,
    headline=findings.headline,
    methods=methods,
    results=results,
    tables=main_tables,
    references=lambda _: ["kording2007"],
    participant=participant,
    legend="Dots are mean responses. Lines are the person's best model.",
)
