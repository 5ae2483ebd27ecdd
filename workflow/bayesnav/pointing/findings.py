"""A pointing dataset's findings in plain sentences."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pandas as pd

from bayesnav.core.caveats import flagged
from bayesnav.core.comparisons import rows_under
from bayesnav.core.estimates import EVERY
from bayesnav.core.statistics import ALPHA
from bayesnav.pointing.columns import CELL, TIMEOUT
from bayesnav.pointing.noise import aim_curves
from bayesnav.pointing.settings import CAUSES, OBSERVERS
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import measured, number

IDEALS = "ideal", "ideal_with_noise"
OBSERVER_NAMES = (
    {"ideal": "ideal", "ideal_with_noise": "ideal, given centroid noise"}
    | OBSERVERS
    | {"fitted_prior": "prior width fitted"}
)


def _total(results: Folder, group: str, id: str) -> pd.Series:
    return results.of_group("pointing_summary", group).set_index("id").loc[id]


def _out_of(total: pd.Series) -> str:
    return f"{total['count']:.0f} of {total.n:.0f}"


def _efficiency(results: Folder, group: str) -> Iterator[str]:
    short = _total(results, group, "inefficient_cases")
    for over, row in rows_under(
        results.of_group("pointing_summary", group), "efficiency"
    ).iterrows():
        yield (
            f"Participants made {row.estimate:.0%} of the ideal observer's hits (95% interval over "
            f"{over}, {max(row.estimate_low, 0):.0%} to {row.estimate_high:.0%}). Hits fall short "
            f"of the ideal in {_out_of(short)} cases of participant and dot count, after Holm's "
            "correction."
        )


def _aims(results: Folder, group: str) -> Iterator[str]:
    aim = results.of_group("aim", group).dropna(subset="shift_observed")
    for count, own in aim.groupby("n_dots"):
        yield (
            f"With {count} dots the mean of the median shifts is {own.shift_observed.mean():z.2f}, "
            f"where the ideal is {own.shift_ideal.mean():.2f}."
        )
    yield from _shifts(results, group)
    widths = results.of_group("observer_fits", group).query("observer == 'fitted_prior'")
    yield from flagged(widths, "prior_sd", "the prior's width")
    bias = results.of_group("bias", group)
    if len(biased := bias[bias.p_holm < ALPHA]):
        yield (
            f"{_out_of(_total(results, group, 'biased'))} participants point with a constant "
            "bias, of up to "
            f"{number(np.hypot(biased.bias_x, biased.bias_y).max(), 2)} "
            f"{results.settings['unit']}. It loses hits that the predictions below do not allow "
            "for."
        )


def _shifts(
    results: Folder, group: str, observers: Iterable[str] = OBSERVER_NAMES
) -> Iterator[str]:
    totals = rows_under(results.of_group("pointing_summary", group), "differ_from").query("n > 0")
    if totals.empty:
        yield "No shift can be measured, as too few centroids lie off the prior's centre."
    for observer in (observer for observer in observers if observer in totals.index):
        yield (
            f"Taken one by one, shifts differ from the observer “{OBSERVER_NAMES[observer]}” for "
            f"{_out_of(totals.loc[observer])} participants."
        )


def _beside_the_ideal(totals: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    """The observer with people's own centroid noise is fairer, if most had theirs measured."""
    plain, noisy = (rows_under(totals, f"shift_less/{name}") for name in IDEALS)
    is_fairer = len(noisy) and noisy.n.max() > plain.n.max() / 2
    return (IDEALS[1], noisy) if is_fairer else (IDEALS[0], plain)


def about_mean_shifts(totals: pd.DataFrame, word: Callable[[pd.Series], str]) -> Iterator[str]:
    """Over all dot counts, and with each at which it differs."""
    observer, rows = _beside_the_ideal(totals)
    if len(rows):
        each = (
            word(row) if dots == EVERY else f"With {dots} dots it was {word(row)}"
            for dots, row in rows.iterrows()
            if dots == EVERY or row.p_holm < ALPHA
        )
        yield (
            f"The mean shift of {rows.n.max():g} participants, less that of the observer "
            f"“{OBSERVER_NAMES[observer]}”, was {'. '.join(each)}."
        )


def _aimed_well(results: Folder, group: str) -> Iterator[str]:
    observer, rows = _beside_the_ideal(totals := results.of_group("pointing_summary", group))
    gaps = rows.estimate[rows.p_holm < ALPHA] if len(rows) else pd.Series()
    if rows.empty:
        yield "There are too few participants to test the group."
    elif gaps.empty:
        yield "No difference is shown for the group, after Holm's correction."
    elif gaps.min() > 0:
        yield "No, they aimed too near the dots."
    elif gaps.max() > 0:
        yield "No, they aimed too near the dots with some counts, and too far with others."
    elif observer == "ideal_with_noise":
        yield "No, they aimed too near the prior's centre, or now and then ignored the dots."
    else:
        yield (
            "They aimed nearer the prior's centre than the ideal. Noise in judging the dots "
            "could justify that, and was not measured."
        )
    yield from about_mean_shifts(totals, lambda row: measured(row, "estimate"))
    yield from _shifts(results, group, [observer] if len(rows) else IDEALS)


def _causes(results: Folder, group: str) -> Iterator[str]:
    if (shares := results.of_group("inefficiency", group)).empty:
        return
    yield (
        "Shifts and noise together predict the observed hit rate, within its 95% range, in "
        f"{_out_of(_total(results, group, 'hits_as_predicted'))} cases."
    )
    if (excess := _total(results, group, "excess_hits"))["count"]:
        yield (
            f"There are {abs(excess.estimate):.0%} {'more' if excess.estimate > 0 else 'fewer'} "
            "hits than predicted, so these causes do not explain the losses, and their shares "
            "should not be reported."
        )
        return
    # Causes from cases with and without control tasks overlap, so they are never averaged together.
    controlled = shares.merge(shares.loc[shares.cause == "motor", CELL])
    shares = controlled if len(controlled) else shares
    means = shares.groupby("cause").removed_alone.mean().dropna().sort_values(ascending=False)
    if len(means):
        listed = ", ".join(f"{CAUSES[cause]} {share:z.0%}" for cause, share in means.items())
        yield (
            f"In {len(shares.drop_duplicates(CELL))} cases, removing one cause would on average "
            f"recover this share of the predicted shortfall: {listed}."
        )


def _noise(results: Folder, group: str) -> Iterator[str]:
    noise, unit = results.of_group("noise", group), results.settings["unit"]
    people = noise.drop_duplicates("participant")
    for name, rows in {"motor": people, "centroid": noise}.items():
        if rows[f"sd_{name}"].notna().any():
            yield (
                f"The SD of {name} noise is {number(rows[f'sd_{name}'].mean(), 2)} {unit} on "
                "average."
            )
    for name, task in {"motor": "motor", "sensorimotor": "centroid"}.items():
        if (total := _total(results, group, f"anisotropic/{name}")).n:
            yield f"In the {task} task, scatter differs between the axes in {_out_of(total)} tests."
    curves = results.of_group("aim_noise", group).drop_duplicates("participant")
    if len(known := aim_curves(curves)):
        slope, floor = known.aim_slope.median(), known.aim_floor.median()
        growth = f"is {number(slope, 2)} of" if slope else "shows no growth with"
        base = f"over a floor of {number(floor, 2)} {unit}" if floor else "and shows no floor"
        yield f"At the median, aim noise {growth} the centroid's distance, {base}."
    if absent := len(curves) - len(known):
        yield (
            f"For {absent} of {len(curves)} participants the centroid's distance varies only by "
            "rounding, so they have no intercept, no curve of aim noise and no predicted hits."
        )


def _learning(results: Folder, group: str) -> Iterator[str]:
    if (learners := _total(results, group, "learners")).n:
        yield (
            f"Hits rise over blocks for {_out_of(learners)} participants, after Holm's correction."
        )
    else:
        yield "Learning is not tested, as that needs a dot count that recurs in several blocks."


def _untidy(results: Folder, group: str) -> Iterator[str]:
    aim, noise, bins = (
        results.of_group(table, group) for table in ("aim", "noise", "noise_by_distance")
    )
    trials = results.of_group("trials", group).query("task == 'main'")
    counts = {
        "Time-outs, which cost earnings and enter nothing else": (trials.excluded == TIMEOUT).sum(),
        "Centroids on the prior's centre, which count only toward hits": aim.at_centre.sum(),
        "Wild reaches in the main task, which count only as misses": aim.wild.sum(),
        "Bins of distance that are too sparse for an SD": bins["sparse"].sum(),
        "Negative centroid or aim variances, set to 0": noise.floored.sum() + bins.floored.sum(),
        "Cases that lack a control task": noise.sd_centroid.isna().sum(),
    }
    yield from (f"{text}: {count}." for text, count in counts.items() if count)


def headline(results: Folder) -> Html:
    return results.answer("How near the ideal did they come?", _efficiency) + results.answer(
        "Did they aim where they should?", _aimed_well
    )


def findings(results: Folder) -> Html:
    topics = {
        "Where did they aim?": _aims,
        "How noisy were they?": _noise,
        "Why were hits lost?": _causes,
        "Did they learn?": _learning,
        "What was untidy?": _untidy,
    }
    return results.findings_by_group(topics)
