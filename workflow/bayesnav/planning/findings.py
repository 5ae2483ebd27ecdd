"""A plan's advice in plain sentences."""

from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import number


def headline(results: Folder) -> Html:
    designs, plan = results["power"], results.settings
    found = designs.cheapest.any()
    row = designs.loc[designs.cheapest.idxmax() if found else designs.power.idxmax()]
    goal = f"{plan['power']:.0%} power for r = {plan['r']:g}"
    opening = (
        f"The cheapest design with {goal}"
        if found
        else f"No design here is sure to reach {goal}. The strongest"
    )
    return page.element(
        "p",
        f"{opening} has {row.participants} participants, {row.trials} trials a condition and a "
        f"conflict of {row.conflict:g}. If the assumptions hold, its power is {row.power:.0%} "
        f"(simulation error: {row.power_low:.0%} to {row.power_high:.0%}), with "
        f"{row.false_positives:.1%} false positives.",
    )


def assumptions(results: Folder) -> Html:
    plan = results.settings
    origin = f"taken from the dataset {plan['pilot']}" if plan["pilot"] else "as typed"
    spread = "If they differ less than that, it will be lower."
    if results.record["spread_from_pilot"]:
        spread = (
            "The pilot leaves that figure in doubt, so power is averaged over its plausible values."
        )
    return page.bullets(
        [
            f"Responses are {plan['dimensions']}-D. Typical SDs are {number(plan['sd_cue_a'], 2)} "
            f"for cue A and {number(plan['sd_cue_b'], 2)} for cue B, {origin}.",
            "Power comes from differences between people in which cue is the more reliable. "
            f"Here log SDs vary between people by {number(plan['sd_spread'], 2)}. {spread}",
            f"A design costs its trials in all four conditions, plus {plan['participant_cost']:g} "
            "trials for each participant. It counts as enough when the lower end of its interval "
            f"reaches the wanted power, over {plan['cohorts']:,} simulated cohorts.",
            "Simulated navigators never notice the conflict. People may notice a large one, and "
            "stop combining the cues.",
        ]
    )
