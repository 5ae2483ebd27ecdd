"""From the default study."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from bs4 import BeautifulSoup

from bayesnav.config import load_study
from bayesnav.manual.markdown import ranged, table
from bayesnav.pipeline.code import WORKFLOW
from bayesnav.reports.folder import Folder, stacked
from bayesnav.reports.wording import fixed, plain, probability

COLUMNS = ["claim", "published", "ours", "basis", "status"]
CUES = "papers/mcnamara_chen_2022"


def _answers(results: Folder) -> Iterator[str]:
    yield f"\n### {results.title}\n"
    for answer in BeautifulSoup(results.saved_headline, "html.parser").select("p:has(> b)"):
        after = answer.find_next_sibling()
        more = after.get_text(" ") if after and after.name == "ul" else ""
        yield "- " + " ".join(f"{answer.text} {more}".split())


def real_participants(results: Path) -> str:
    study = load_study([WORKFLOW / "config.yaml"])
    names = [*study.datasets, *(name for name, entry in study.rooms.items() if entry.design)]
    real = (own for name in names if not (own := Folder(results / name)).simulated)
    return "\n".join(line for own in real for line in _answers(own)).strip()


def scorecard(results: Path) -> str:
    claims = pd.read_csv(results / "scorecard.csv", dtype=str).query("basis != 'simulated'")
    return "\n\n".join(
        f"### {paper}\n\n{table(rows[COLUMNS].rename(columns=str.capitalize).to_dict('records'))}"
        for paper, rows in claims.groupby("paper", sort=False)
    )


def _of_six_groups(results: Path, name: str) -> pd.DataFrame:
    rows = stacked([Folder(results / f"chen2017_exp{own}") for own in ("1a", "1b", "4")], name)
    return rows.set_index(
        rows.dataset.str.removeprefix("chen2017_exp") + ", " + rows.group.map(plain)
    )


def six_groups(results: Path) -> str:
    published, checked, calibrated = (
        _of_six_groups(results, name) for name in ("weighted_loss", "design_check", "calibrated")
    )
    return table(
        {
            "Group": group,
            "Published r": fixed(published.r[group]),
            "If optimal: median r": fixed(checked.optimal_r_median[group]),
            "Published false positives": f"{checked.published_false_positives[group]:.0%}",
            "Calibrated r": ranged(row, "r"),
            "p": probability(row.p_value),
            "Power, r = .4": f"{checked.calibrated_power[group]:.0%}",
            "Weight above optimal": ranged(row, "weight_excess"),
        }
        for group, row in calibrated.iterrows()
    )


def covariances(results: Path) -> str:
    tests = _of_six_groups(results, "covariance_tests").query("family == 'squared loss'")
    return table(
        {"Group": group} | {row.test: ranged(row, "estimate", 3) for _, row in own.iterrows()}
        for group, own in tests.groupby(level=0)
    )


def pooled_answers(results: Path) -> str:
    rows = Folder(results / CUES)["pooled_answers"].set_index(["group", "question"])
    groups = {"reanalysed": "1a, 1b and 4, as in McNamara & Chen", "all": "With Experiment 2"}
    questions = {
        "combined": "SD over the better cue's",
        "optimal_precision": "SD over the optimum",
        "optimal_weight": "Weight less the optimal one",
        "pull": "Pull, r",
    }
    return table(
        {"Experiments": name, "People": int(rows.n[group, "combined"])}
        | {heading: ranged(rows.loc[group, own], "estimate") for own, heading in questions.items()}
        for group, name in groups.items()
    )


def strategies_recognised(results: Path) -> str:
    rows = Folder(results / CUES)["strategy_confusion"].query("generating == chosen")
    return table(
        [{plain(own.chosen).capitalize(): f"{own.participants:.0%}" for own in rows.itertuples()}]
    )


def least_squares_recognised(results: Path) -> str:
    rows = Folder(results / "papers/yudice_2022")["confusion"].query("generating == chosen")
    return table(
        {
            "Design": own.design,
            "Generating model": own.generating,
            "One participant": f"{own.participants:.0%}",
            "A cohort's mean": f"{own.cohorts:.0%}",
        }
        for own in rows.itertuples()
    )
