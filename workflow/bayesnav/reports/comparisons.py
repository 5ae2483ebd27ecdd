"""The comparisons, as a manuscript reports them."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.statistics import ALPHA
from bayesnav.reports import apa
from bayesnav.reports.differences import (
    disagreements,
    established,
    heading,
    level,
    named,
    not_compared,
)
from bayesnav.reports.folder import Folder
from bayesnav.reports.story import Shown
from bayesnav.reports.wording import listed, p_value, plain

FEW, MOST = 4, 24  # tests: of more than a few, a paragraph has only the established ones
TESTS = {
    "paired t": "Levels within participants were compared by paired t-tests, on everybody who had "
    "both, with d as the mean difference over the SD of the differences.",
    "Welch's t": "Levels between participants were compared by Welch's t-tests on each person's "
    "mean, with Hedges' g.",
    "HC3 t": "Levels between participants were compared by regressions that allowed for the other "
    "such factors, with HC3 standard errors and Hedges' g.",
    "Welch's t, of whole groups": "Groups that were fitted as one were compared by Welch's "
    "t-tests, on standard errors from their trials and the size of their smallest condition.",
}


def _tested(results: Folder, table: str) -> pd.DataFrame:
    return results[table].dropna(subset="p_value")


def methods(results: Folder) -> Iterator[str]:
    if len(rows := _tested(results, "contrasts")):
        yield from (TESTS[test] for test in rows.test.unique())
        yield "We corrected p over each factor's comparisons (Holm, 1979), but not the intervals."
    if rows.bf.notna().any():
        yield "Bayes factors had a Cauchy prior of scale 0.707 (Rouder et al., 2009)."
    if len(_tested(results, "anovas")):
        yield (
            "ANOVAs had type III sums of squares and the Greenhouse-Geisser correction, and left "
            "out anybody who missed a cell."
        )
    if len(rows := _tested(results, "covariate_slopes")):
        yield (
            f"Each measure was regressed on {listed(map(plain, rows.covariate.unique()))}, one at "
            "a time and within the groups, with HC3 standard errors and Holm's correction."
        )


def _reported(rows: pd.DataFrame) -> list[pd.Series]:
    return established(rows)[:MOST] if len(rows) > FEW else [row for _, row in rows.iterrows()]


def _the_rest(rows: pd.DataFrame, what: str) -> list[str]:
    rest = rows.p_holm[rows.p_holm >= ALPHA] if len(rows) > FEW else []
    if not len(rest):
        return []
    least = p_value(min(rest))
    return [
        f"In {len(rest)} of the {len(rows)} {what}, no effect was shown (smallest Holm {least})."
    ]


def _contrast(results: Folder, row: pd.Series) -> str:
    return (
        f"In {named(results, row)}, the difference of {level(row, 'first')} less "
        f"{level(row, 'second')} was {apa.estimate(row, 'difference')}, "
        f"{apa.t_test(row, 'd' if row.test == 'paired t' else 'g')}."
    )


def results(results: Folder) -> Iterator[str]:
    for factor, rows in _tested(results, "contrasts").groupby("factor", sort=False):
        sentences = [_contrast(results, row) for row in _reported(rows)]
        sentences += _the_rest(rows, f"contrasts by {plain(factor)}")
        every = results["contrasts"][results["contrasts"].factor == factor]
        yield " ".join([*sentences, *not_compared(results, factor, every)])
    anovas, slopes = _tested(results, "anovas"), _tested(results, "covariate_slopes")
    sentences = [
        f"In {named(results, row)}, the {'interaction' if ' × ' in row.effect else 'effect of'} "
        f"{plain(row.effect)} gave {apa.f_test(row)}."
        for row in _reported(anovas)
    ]
    yield " ".join(sentences + _the_rest(anovas, "F-tests") + [*disagreements(results)])
    sentences = [
        f"The slope of {named(results, row)} on {plain(row.covariate)} was "
        f"{apa.estimate(row, 'slope')}, {apa.t_test(row, 'partial r')}."
        for row in _reported(slopes)
    ]
    yield " ".join(sentences + _the_rest(slopes, "slopes"))


def tables(results: Folder) -> Iterator[Shown]:
    def shown(name: str, caption: str, columns: str) -> Shown:
        rows = results[name]
        labels = [heading(results, row) for row in rows.itertuples()]
        if "factor" in rows and set(rows.factor) == {"group"}:
            rows = rows.assign(factor="")
        if (
            "first" in rows
            and len(pairs := rows.drop_duplicates(["factor", "first", "second"])) == 1
        ):
            caption = (
                f"Contrasts: {level(pairs.iloc[0], 'first')} less {level(pairs.iloc[0], 'second')}."
            )
            columns = columns.replace("factor first second ", "")
        return Shown(name, caption, columns, rows.assign(measure=labels))

    tests = "difference difference_low difference_high t df p_value p_holm effect_size bf note"
    yield shown(
        "descriptives", "Each measure's mean.", "measure group n mean sd mean_low mean_high"
    )
    yield shown(
        "contrasts", "Contrasts: first less second.", f"factor first second measure {tests}"
    )
    yield shown(
        "anovas",
        "ANOVAs. Holm's correction is of the larger p, over an effect's measures.",
        "measure effect n incomplete f df_effect df_error epsilon eta_squared p_value p_robust "
        "p_holm",
    )
    yield shown(
        "simple_contrasts",
        "Simple contrasts, at each level of the other factors.",
        f"factor first second at measure {tests}",
    )
    yield shown(
        "covariate_slopes",
        "Slopes on covariates. The effect size is the partial correlation.",
        "covariate measure n slope slope_low slope_high t df p_value p_holm effect_size note",
    )


def references(results: Folder) -> list[str]:
    rows = _tested(results, "contrasts")
    return (["holm1979"] if len(rows) else []) + (["rouder2009"] if rows.bf.count() else [])
