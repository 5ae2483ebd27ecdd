"""A plan's advice in plain sentences."""

from typing import Any

from bayesnav.cue_combination.tables import MEASURES
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import number, plain

TESTS = {
    "pull": "A cohort counts if the calibrated test, one-sided at 5%, gives the verdict “pull”.",
    "combined": "A cohort counts if the 95% interval of its SD with both cues lies below that of "
    "the better cue. False positives are those of navigators who use the better cue alone.",
    "difference": "A cohort counts if the contrast has p < .05, two-sided and uncorrected, as for "
    "one planned test. False positives are those of two like groups.",
}


def effect(plan: dict[str, Any]) -> str:
    if difference := plan["difference"]:
        measure = MEASURES[difference["measure"]].format(cue_a="cue A", cue_b="cue B")
        changes = " and ".join(
            f"`{key}` is {value:g}" for key, value in difference["second"].items()
        )
        return (
            f"a difference {difference['varies']} people in {measure}, when in the second {changes}"
        )
    if plan["question"] == "combined":
        return "a gain in precision over the better cue"
    return (
        f"a pull of {plan['r']:.0%} of the way toward the midpoint between the cues (r = "
        f"{plan['r']:g})"
    )


def responses(plan: dict[str, Any]) -> str:
    if plan["choices"]:
        return f"choices at ten stimuli, with {plan['lapse']:.0%} lapses"
    return f"{plan['dimensions']}-D"


def advice(results: Folder) -> str:
    designs, plan = results["power"], results.settings
    found = designs.cheapest.any()
    row = designs.loc[designs.cheapest.idxmax() if found else designs.power.idxmax()]
    goal = f"{plan['power']:.0%} power"
    opening = (
        f"The cheapest design with {goal}"
        if found
        else f"No design here is sure to reach {goal}. The strongest"
    )
    each = " in each group" if (plan["difference"] or {}).get("varies") == "between" else ""
    conflict = f"a conflict of {row.conflict:g} {plan['unit']}" if row.conflict else "no conflict"
    return (
        f"{opening} has {row.participants} participants{each}, {row.trials} trials a condition and "
        f"{conflict}. If the assumptions hold, its power is {row.power:.0%} "
        f"(simulation error: {row.power_low:.0%} to {row.power_high:.0%}), with "
        f"{row.false_positives:.1%} false positives."
    )


def headline(results: Folder) -> Html:
    return page.answer("Which design is enough?", "", advice(results))


def assumptions(results: Folder) -> Html:
    plan = results.settings
    origin = f"taken from the dataset {plain(plan['pilot'])}" if plan["pilot"] else "as typed"
    spread = "Power for a pull comes from those differences." if plan["question"] == "pull" else ""
    if results.record["spread_from_pilot"]:
        spread = (
            "The pilot leaves that figure in doubt, so power is averaged over its plausible values."
        )
    return page.bullets(
        [
            TESTS[plan["question"]],
            f"Responses are {responses(plan)}. Typical SDs are {number(plan['sd_cue_a'], 2)} "
            f"for cue A and {number(plan['sd_cue_b'], 2)} for cue B, {origin}.",
            f"Log SDs vary between people by {number(plan['sd_spread'], 2)}. {spread}",
            f"A design costs its trials in all conditions, plus {plan['participant_cost']:g} "
            "trials for each participant. It counts as enough when the lower end of its interval "
            f"reaches the wanted power, over {plan['cohorts']:,} simulated cohorts.",
            "Simulated navigators never notice the conflict. People may notice a large one, and "
            "stop combining the cues.",
        ]
    )
