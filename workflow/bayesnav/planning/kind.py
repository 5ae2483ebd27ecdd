"""Plans: the power of experiments that are yet to be run."""

from bayesnav.core.declarations import DISPLAY, NOTES, Kind, Step, Table
from bayesnav.cue_combination.tables import TRIALS
from bayesnav.planning.settings import Plan

POWER = Table(
    "power",
    "Each design's cost, power and false positives, and which is `cheapest`",
    "participants trials conflict",
    {
        "participants": "Participants",
        "trials": "Trials a condition",
        "conflict": "Conflict",
        "cost": "Cost",
        "power": "Power",
        "false_positives": "False positives",
        "cheapest": "Cheapest",
    },
)
DESIGN = [name for name in Plan.model_fields if name not in DISPLAY]

KIND = Kind(
    name="plan",
    section="plans",
    settings=Plan,
    story="bayesnav.planning.story:STORY",
    draw="bayesnav.planning.figures:draw",
    steps=[Step("simulate_plan", [TRIALS], [NOTES, POWER], DESIGN, minutes=240)],
)
