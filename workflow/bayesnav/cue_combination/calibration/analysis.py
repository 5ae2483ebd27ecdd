"""What `snakemake validate` makes."""

from bayesnav.core.declarations import NOTES, Analysis, Step, Table, text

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
ANSWER_RATES = Table(
    "answer_rates",
    "From `snakemake validate`: the answers and contrasts on simulated cohorts",
    "scenario trials question truth",
    {
        "scenario": text("Scenario"),
        "trials": "Trials",
        "question": text("Question"),
        "truth": text("Truth"),
        "cohorts": "Cohorts",
        "false_findings": "False findings",
        "coverage": "Coverage",
        "power": "Power",
        "within_limits": "Within the limits",
    },
)
ANALYSIS = Analysis(
    name="validation",
    steps=[
        Step("validate_tests", writes=[NOTES, CALIBRATION], minutes=30),
        Step("validate_answers", writes=[ANSWER_RATES], minutes=60),
    ],
    draw="bayesnav.cue_combination.calibration.figures:draw_validation",
)
