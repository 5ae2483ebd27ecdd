"""What reports and manuscripts say of pointing."""

from collections.abc import Iterator

from bayesnav.core.comparisons import rows_under
from bayesnav.pointing import findings
from bayesnav.reports import apa
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.sketches import Series, sketch
from bayesnav.reports.story import Own, Shown, Story
from bayesnav.reports.wording import capital, group_name, listed

AIM = (
    "n_dots shift_observed shift_observed_low shift_observed_high shift_ideal efficiency "
    "efficiency_low efficiency_high p_holm"
)


def task(results: Folder) -> str:
    counts = listed(f"{count:g}" for count in sorted(set(results["aim"].n_dots)))
    return (
        f"Participants pointed at a hidden target. They saw dots scattered about it ({counts}), "
        "and knew where targets tended to fall. The fewer the dots, the more that knowledge should "
        "count."
    )


def methods(results: Folder) -> Iterator[str]:
    settings, unit = results.settings, results.settings["unit"]
    yield (
        f"On each axis, targets had an SD of {settings['prior_sd']:g} {unit} about the prior's "
        f"centre, and dots one of {settings['dot_sd']:g} {unit} about the target. A hit landed "
        f"within {settings['target_radius']:g} {unit}. As in Tassinari et al. (2006), a shift was "
        "the share of the way from that centre to the dots' centroid, and efficiency was hits over "
        "the ideal observer's expected hits. Each person's were tested by χ² and binomial tests, "
        "with Holm's correction."
    )
    if results["pointing_summary"].id.str.startswith("shift_less").any():
        yield (
            "A group's slopes of aim on the centroid's distance, less the ideal ones, were "
            "tested by "
            "t-tests, overall and for each dot count, with Holm's correction."
        )
    if results["noise"].sd_motor.notna().any():
        yield "Motor noise was the scatter in a control task with a visible target."


def results(results: Folder) -> Iterator[str]:
    for group, totals in results["pointing_summary"].groupby("group"):
        text = f"in {group_name(group)}, " if group != "all" else ""
        for over, row in rows_under(totals, "efficiency").iterrows():
            test = f"; against 1, {apa.t_test(row)}" if over == "participants" else " over trials"
            text += f"efficiency was {apa.estimate(row, 'estimate', 2)}{test}."
        for sentence in findings.about_mean_shifts(
            totals, lambda row: f"{apa.estimate(row, 'estimate')}, {apa.t_test(row)}"
        ):
            text += f" {sentence}"
        for row in totals.query("id == 'differ_from/ideal' and n > 0").to_dict("records"):
            text += (
                f" Shifts differed from the ideal ones for {row['count']:g} of {row['n']:g} "
                "participants."
            )
        yield capital(text)


def main_tables(results: Folder) -> Iterator[Shown]:
    caption = (
        "Shifts and efficiency, as in the paper's Table 1. The test of efficiency is one-sided."
    )
    yield Shown("aim", caption, f"group participant {AIM}")


def participant(results: Folder, own: Own) -> Html:
    aim = own("aim")
    series = [
        Series("Observed", aim.n_dots, aim.shift_observed),
        Series("Ideal", aim.n_dots, aim.shift_ideal, "line"),
    ]
    fits = own("observer_fits").replace({"observer": findings.OBSERVER_NAMES})
    table = results.table("observer_fits", "", "observer prior_sd chi2 df p_holm", fits)
    return sketch(series, "Dots", "Shift toward the dots") + table


STORY = Story(
    task=task,
    headline=findings.headline,
    methods=methods,
    results=results,
    tables=main_tables,
    references=lambda _: ["tassinari2006"],
    participant=participant,
    legend="Plots show the median shift. A small p marks a difference from that observer.",
)
