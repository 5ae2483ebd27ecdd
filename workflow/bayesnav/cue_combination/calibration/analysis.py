"""What `snakemake validate` makes."""

from bayesnav.core.declarations import NOTES, Analysis, Step, Table, kinds, text
from bayesnav.cue_combination.tables import ANSWER_RATES

CALIBRATION = Table(
    "calibration",
    "From `snakemake validate`: both tests of r on simulated cohorts",
    "scenario trials method",
    {
        "scenario": text("Scenario"),
        "promised": "Held to the limits",
        "trials": "Trials",
        "method": text("Method"),
        "cohorts": "Cohorts",
        "false_positives": "False positives",
        "power": "Power",
        "coverage": "Coverage, r = 0",
        "coverage_effect": "Coverage, r = 0.4",
        "bias": "Bias, r = 0",
        "bias_effect": "Bias, r = 0.4",
        "verdict_pull": "Called a pull, r = 0",
        "verdict_poor_fit": "Called a poor fit, r = 0",
        "within_limits": "Within the limits",
    },
)
ANALYSIS = Analysis(
    name="validation",
    steps=[
        Step("validate_tests", writes=[NOTES, CALIBRATION], minutes=30),
        Step("validate_answers", writes=[ANSWER_RATES], minutes=60),
        *(step for kind in kinds().values() for step in kind.validation),
    ],
    draw="bayesnav.cue_combination.calibration.figures:draw_validation",
)
