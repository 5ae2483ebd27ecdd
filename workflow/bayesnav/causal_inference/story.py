"""What reports and manuscripts say of localising one of two cues."""

from collections.abc import Iterator

from bayesnav.causal_inference import findings
from bayesnav.causal_inference.models import MODELS
from bayesnav.core.models import labels
from bayesnav.reports import apa, tables
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.sketches import Series, sketch
from bayesnav.reports.story import Own, Shown, Story
from bayesnav.reports.wording import capital, commonest, group_name, listed


def task(results: Folder) -> str:
    cue_a, cue_b = results.settings["cues"].values()
    return (
        f"Two cues, {cue_a} and {cue_b}, came from the same place or from different ones, and "
        "participants reported where one of them was."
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
        yield text


def main_tables(results: Folder) -> Iterator[Shown]:
    rows = tables.with_model_names(results["model_comparison"], labels(MODELS))
    yield Shown(
        "model_comparison", "The models across participants.", tables.COMPARISON_COLUMNS, rows
    )


def participant(results: Folder, own: Own) -> Html:
    fits, unit, series = own("causal_inference"), results.settings["unit"], []
    best = fits.model[fits.log_evidence.idxmax()]
    checks = own("participant_checks").query("view == 'both cues'")
    for (report, source), rows in checks.groupby(["report", "source"]):
        if source in ("observed", best):
            cue, means = results.settings["cues"][report], rows.groupby("x").bias.mean()
            series.append(Series(cue, means.index, means, "line" if source == best else "dots"))
    headings = {"model": "Model", "log_evidence": "Log evidence"} | findings.headings_of(results)
    table = tables.table(fits.replace({"model": labels(MODELS)}), "", headings)
    return sketch(series, f"Other cue − reported cue ({unit})", f"Mean error ({unit})") + table


STORY = Story(
    task=task,
    headline=findings.headline,
    methods=methods,
    results=results,
    tables=main_tables,
    references=lambda _: ["kording2007"],
    participant=participant,
    legend="Dots are mean errors in reporting each cue. Lines are the person's best model.",
)
