"""An experiment's predictions in sentences and tables."""

import base64
import io

import pandas as pd
from PIL import Image, ImageSequence

from bayesnav.reports import page, tables
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.story import Shown
from bayesnav.reports.wording import measured, plain
from bayesnav.rooms.measures import MEASURES

NOTICE = (
    "Predictions of a model, not data. Intervals cover the simulation's own noise, and not the "
    "choice of the observer's parameters."
)
LEAST_COVERAGE, MOST_UNFINISHED = 0.85, 0.05
HEADINGS = {"label": "Measure", "case": "Case", "code": "Code"}


def labelled(effects: pd.DataFrame) -> pd.DataFrame:
    order = {name: place for place, name in enumerate(MEASURES)}
    table = effects.sort_values("measure", key=lambda names: names.map(order), kind="stable")
    return table.assign(label=[MEASURES[name].label for name in table.measure])


def cautions(results: Folder) -> Html:
    effects, lines = results["effects"], []
    if (
        least := effects.query("measure == 'coverage' and not contrast").estimate.min()
    ) < LEAST_COVERAGE:
        lines.append(
            f"The observer is over-confident: its 90% regions hold the true position {least:.0%} "
            "of the time. Its grid is too coarse for its senses. Lower `cell` or `gain`, or raise "
            "`headings`."
        )
    if (
        most := effects.query("measure == 'unfinished' and not contrast").estimate.max()
    ) > MOST_UNFINISHED:
        lines.append(
            f"In one room {most:.0%} of trials ran out of time, and count where they ended."
        )
    unknown = labelled(effects[effects.estimate.isna()])
    for why, rows in unknown.groupby(unknown.measure.map(lambda name: MEASURES[name].lacking)):
        lines.append(f"Where {why}, there is no estimate of: {'; '.join(rows.label.unique())}.")
    if results.settings["track"]:
        lines.append(
            "All runs follow the one recorded path, so the intervals hold for that path alone. "
            "Halves of a room may differ only because of where it went."
        )
    return page.joined(page.element("p", line, "notice") for line in lines)


def main_effects(results: Folder) -> pd.DataFrame:
    effects = labelled(results["effects"].dropna(subset="estimate"))
    return effects[effects.main.astype(bool) & effects.code.isin(["", "warped"])]


def headline(results: Folder, measures: int = 2) -> Html:
    """The first main effects, and how well the observer knows its own uncertainty."""
    lines = [
        f"{label}: "
        + "; ".join(f"{plain(r.case)}, {measured(r, 'estimate')}" for _, r in rows.iterrows())
        + "."
        for label, rows in main_effects(results).groupby("label", sort=False)
    ][:measures]
    if not lines:
        lines = [
            "There is no main effect to summarise, as when a deformation keeps both lengths. The "
            "tables give each room's own values."
        ]
    coverage = results["effects"].query("measure == 'coverage' and not contrast").estimate.dropna()
    if results.settings["track"] and len(coverage):
        lines = [f"The 90% regions hold the true position {coverage.iloc[0]:.0%} of the time."]
    question = page.answer("What does the model predict?", "", "")
    return question + page.bullets(lines) + cautions(results)


def effects_shown(results: Folder, main: bool) -> Shown:
    rows = labelled(results["effects"][results["effects"].main == main])
    caption = "The main effects." if main else "Each room's own values, and the other measures."
    columns = "measure case code estimate estimate_low estimate_high runs note"
    return Shown("effects", caption, columns, rows.assign(measure=rows.label))


def animation(results: Folder) -> Html:
    frames = []
    with Image.open(results.path / (file := "figures/tour.gif")) as tour:
        for frame in ImageSequence.Iterator(tour):
            frame.convert("RGB").save(picture := io.BytesIO(), "webp", quality=85, method=0)
            frames.append(f"data:image/webp;base64,{base64.b64encode(picture.getvalue()).decode()}")
    caption = "One walk from a known start: the view, its photons, and the three beliefs (red)."
    return page.rendered("player", frames=frames, caption=caption, file=file)


def _with_cells(effects: pd.DataFrame) -> pd.DataFrame:
    table = labelled(effects[effects.code.isin(["", "warped"])])
    words = {1: " ↑", -1: " ↓", 0: ""}
    estimates = table.estimate.map("{:z.3f}".format).str.replace("-", "−")
    return table.assign(cell=estimates.where(table.estimate.notna(), "–") + table.sign.map(words))


def sweep_table(results: Folder) -> Html:
    if results["sweep"].empty:
        return Html()
    first, second = map(plain, results.settings["sweep"])
    wide = _with_cells(results["sweep"]).pivot(
        index=["label", "case", "first"], columns="second", values="cell"
    )
    wide.columns = [f"{second} {value:g}" for value in wide.columns]
    headings = HEADINGS | {"first": first.capitalize()} | {name: name.capitalize() for name in wide}
    caption = (
        f"{results.title}, over {first} and {second}. Where the grid is too coarse, it is blank."
    )
    return tables.table(
        wide.fillna("").reset_index(), caption, headings, False, f"../{results.name}/sweep.csv"
    )


def sensitivity_table(results: Folder) -> Html:
    if results["sensitivity"].empty:
        return Html()
    table = _with_cells(results["sensitivity"])
    by_effect = table.groupby(["label", "case"], sort=False)
    wide = table.pivot(index=["label", "case"], columns="variant", values="cell")
    wide["Survives"] = by_effect.survives.all().map({True: "yes", False: "no"})
    wide.loc[by_effect.sign.first() == 0, "Survives"] = "no sign"
    headings = HEADINGS | {
        name: name.capitalize() for name in [*table.variant.unique(), "Survives"]
    }
    return tables.table(
        wide.reset_index(),
        f"{results.title}.",
        headings,
        False,
        f"../{results.name}/sensitivity.csv",
    )
