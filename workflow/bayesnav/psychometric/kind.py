"""Psychometric functions: was it left or right, more or less?"""

from dataclasses import replace

from bayesnav.comparison.declarations import COMPARE
from bayesnav.core.declarations import Kind, Layout, Step, Table, text
from bayesnav.core.shared_tables import ESTIMATES, PEOPLE
from bayesnav.cue_combination import tables as continuous
from bayesnav.ingest.declarations import ingestion, trials_table
from bayesnav.psychometric.settings import Psychometric

TRIALS = trials_table(Psychometric, {"true_pse": "True PSE", "true_sd": "True SD"})
FITS = Table(
    "psychometric_fits",
    "Each curve. `threshold` is the way from the PSE to 75%, lapses aside, and a small `p_fit` "
    "marks a curve that misses its trials. `log_sd` is the posterior mean, which even a flagged "
    "curve has",
    "group participant condition level conflict",
    {
        "level": text("Level"),
        "conflict": "Conflict",
        "pse": "PSE",
        "sd": "SD",
        "log_sd": "Log SD",
        "threshold": "Threshold",
        "lapse": "Lapse rate",
        "trials": "Trials",
        "log_likelihood": "Log likelihood",
        "deviance": "Deviance",
        "p_fit": "p, fit",
    },
)
POINTS = Table(
    "proportions",
    "The share of “right” at each stimulus, or in each bin of a staircase, beside the curve's",
    "group participant condition level conflict stimulus",
    {
        "level": text("Level"),
        "conflict": "Conflict",
        "stimulus": "Stimulus",
        "count": "Trials",
        "observed": "Observed",
        "fitted": "Fitted",
    },
)
WEIGHTS = Table(
    "cue_weights",
    "Each person's SDs and weights on cue A at each level, beside the optimal ones",
    "group participant level",
    {
        "level": text("Level"),
        "sd_cue_a": "SD, cue A",
        "sd_cue_b": "SD, cue B",
        "sd_combined": "SD, both",
        "sd_optimal": "Optimal SD",
        "weight_optimal": "Optimal weight",
        "weight_empirical": "Empirical weight",
    },
)
CHOICE_RATES = replace(
    continuous.ANSWER_RATES,
    name="choice_rates",
    about="From `snakemake validate`: the answers from choices, on simulated cohorts",
    columns={name: own for name, own in continuous.ANSWER_RATES.columns.items() if name != "power"},
)
MEASURES = {"pse": "the PSE", "sd": "the SD"} | continuous.MEASURES

KIND = Kind(
    name="psychometric",
    settings=Psychometric,
    story="bayesnav.psychometric.story:STORY",
    draw="bayesnav.psychometric.figures:draw",
    layouts=[Layout("response stimulus", "right left", is_choice=True)],
    measures=MEASURES,
    steps=[
        ingestion("psychometric", TRIALS, ["responses", "conditions"]),
        Step(
            "fit_curves",
            [TRIALS, PEOPLE],
            [FITS, POINTS, WEIGHTS, ESTIMATES, continuous.ANSWERS],
            ["curve", "lapse", "margins"],
        ),
        COMPARE,
    ],
    validation=[Step("validate_choices", writes=[CHOICE_RATES], minutes=60)],
)
