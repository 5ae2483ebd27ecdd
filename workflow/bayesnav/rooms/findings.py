"""An experiment's predictions in sentences and tables."""

from pathlib import Path

import pandas as pd

from bayesnav.reports import page, tables
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import measured
from bayesnav.rooms.measures import MEASURES

CITATIONS = [
    "Kang, Wolpert & Lengyel. An image-computable ideal observer model of navigation explains "
    "homing behavior and grid/place field deformation (conference abstract)."
]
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


def headline(results: Folder, measures: int = 2) -> Html:
    """The first main effects, and how well the observer knows its own uncertainty."""
    main = labelled(results["effects"].dropna(subset="estimate"))
    lines = [
        f"{label}: "
        + "; ".join(f"{r.case} {measured(r, 'estimate')}" for _, r in rows.iterrows())
        + "."
        for label, rows in main.query("main and code in ('', 'warped')").groupby(
            "label", sort=False
        )
    ][:measures]
    if not lines:
        lines = [
            "There is no main effect to summarise, as when a deformation keeps both lengths. The "
            "tables give each room's own values."
        ]
    coverage = main.query("measure == 'coverage' and not contrast").estimate
    if results.settings["track"] and len(coverage):
        lines = [f"The 90% regions hold the true position {coverage.mean():.0%} of the time."]
    return page.bullets(lines) + cautions(results)


def effect_tables(results: Folder) -> Html:
    table = labelled(results["effects"])
    headings = HEADINGS | {
        "estimate": "Estimate",
        "estimate_low": "95% from",
        "estimate_high": "to",
        "runs": "Runs",
        "note": "Note",
    }
    return tables.table(
        table[table.main], "The main effects (effects.csv).", headings
    ) + tables.table(
        table[~table.main], "Each room's own values, and the other measures.", headings
    )


def animation(results: Folder) -> Html:
    caption = "One walk from a known start: the view, its photons, and the three beliefs (red)."
    return page.figure(results.path / "figures/tour.gif", caption, 900)


def sensitivity_table(results: Folder) -> Html:
    table = labelled(results["sensitivity"].query("code in ('', 'warped')"))
    words = {1: " ↑", -1: " ↓", 0: ""}
    estimates = table.estimate.map("{:z.3f}".format).str.replace("-", "−")
    table["cell"] = estimates.where(table.estimate.notna(), "–") + table.sign.map(words)
    by_effect = table.groupby(["label", "case"], sort=False)
    wide = table.pivot(index=["label", "case"], columns="variant", values="cell")
    wide["Survives"] = by_effect.survives.all().map({True: "yes", False: "no"})
    wide.loc[by_effect.sign.first() == 0, "Survives"] = "no sign"
    headings = HEADINGS | {
        name: name.capitalize() for name in [*table.variant.unique(), "Survives"]
    }
    return tables.table(
        wide.reset_index(), f"{results.title} (sensitivity.csv).", headings, fold=False
    )


def across_studies(scorecard: Path) -> Html:
    claims = pd.read_csv(scorecard).query("paper == 'Kang et al.' and status != 'not run'")
    shares = (
        (claims.status == "reproduced")
        .groupby(claims.claim.str.split(":").str[0], sort=False)
        .mean()
    )
    outcomes = {
        "every effect of": shares == 1,
        "only some of": shares.between(0, 1, "neither"),
        "none of": shares == 0,
    }
    parts = [
        f"{words} {', '.join(shares.index[which])}"
        for words, which in outcomes.items()
        if which.any()
    ]
    found = (
        f"With our parameters, the model gives {'; and '.join(parts)}."
        if parts
        else "This run has none of its experiments."
    )
    return page.element(
        "p", f"Does visual uncertainty explain the effects of a room's shape? {found}"
    )
