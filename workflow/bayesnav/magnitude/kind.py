"""Magnitudes: reproductions of a size, with a prior that learns from trial to trial."""

from bayesnav.comparison.declarations import COMPARE
from bayesnav.core.declarations import Kind, Layout, Step, Table, text
from bayesnav.core.shared_tables import (
    ANOVAS,
    CONFUSION,
    ESTIMATES,
    MODEL_COMPARISON,
    MODEL_FITS,
    TESTS,
    Columns,
)
from bayesnav.ingest.declarations import ingestion, trials_table
from bayesnav.magnitude.settings import Magnitude

FIT = "group participant condition"
SEQUENTIAL = ["conditions", "sequence", "train", "d0", "min_trials"]
BIASES: Columns = {
    "centralising_bias": "Centralising bias",
    "centralising_bias_predicted": "Predicted",
}
RESPONSES: Columns = {"stimulus": "Stimulus", "response": "Response", "predicted": "Predicted"}

TRIALS = trials_table(
    Magnitude,
    {"sequence": text("Sequence"), "true_noise_ratio": "True r/q", "true_shift": "True shift"},
)
FITS = Table(
    "magnitude_fits",
    "The two-stage model in sample. `gain` is where the search ended, for prediction only",
    FIT,
    {
        "n": "Trials",
        "gaps": "Gaps in the order",
        "noise_ratio": "r/q",
        "shift": "Shift",
        "r2": "R²",
        "rmse": "RMSE",
        "gain": "Gain",
        "converged": "Converged",
    },
)
PREDICTIONS = Table(
    "magnitude_predictions",
    "The model's response",
    f"{FIT} trial",
    RESPONSES | {"trial": "Trial", "previous_stimulus": "Previous stimulus"},
)
HELD_OUT = Table(
    "magnitude_held_out",
    "Cross-validated R² of the model and its rivals",
    f"{FIT} model",
    {"model": text("Model"), "r2": "R²", "rmse": "RMSE", "converged": "Converged"},
)
EFFECTS = Table(
    "magnitude_effects",
    "Centralising and sequential effects, observed and predicted",
    FIT,
    BIASES
    | {"bias_beyond_gain": "Bias beyond gain", "bias_beyond_gain_predicted": "Predicted"}
    | {"sequential_effect": "Sequential effect", "sequential_effect_predicted": "Predicted"},
)
RANGE_EFFECTS = Table(
    "range_effects",
    "Range effects, observed and predicted",
    "group participant",
    {"range_effect": "Range effect", "range_effect_predicted": "Predicted"},
)
GROUP_TESTS = Table("magnitude_tests", "Tests across participants", "group id", TESTS)
TRANSFER = Table(
    "magnitude_transfer",
    "Prediction with another condition's ratio, or with the fused one",
    f"{FIT} trained_on",
    BIASES | {"trained_on": text("Trained on"), "gain": "Gain", "r2": "R²"},
)
LEVELS = Table(
    "stimulus_levels",
    "Mean response, accuracy and precision",
    f"{FIT} stimulus_level",
    RESPONSES
    | {
        "stimulus_level": "Level",
        "absolute_error": "Absolute error",
        "sd_error": "SD of errors",
        "cv": "Coefficient of variation",
    },
)
FUSION_ANOVAS = Table("fusion_anovas", "Repeated-measures ANOVAs of the senses", "group id", ANOVAS)
FUSION_TESTS = Table("fusion_tests", "Tests of fusion", "group id", TESTS)

LIKELIHOODS = Table(
    "magnitude_models",
    "Each model's fit by maximum likelihood, to all of a person's conditions",
    "group participant model",
    MODEL_FITS,
)
PARAMETERS = Table(
    "model_parameters",
    "The parameters of those fits. `condition` is empty for one that the conditions share",
    "group participant model condition parameter",
    {"model": text("Model"), "parameter": text("Parameter"), "value": "Value"},
)
COMPARISON = Table(
    "model_comparison",
    "The models across participants. One is `singled_out` if it is the commonest and has no "
    "`imitators`",
    "group model",
    MODEL_COMPARISON
    | {
        "imitators": text("Imitated by"),
        "singled_out": "Singled out",
        "t": "t",
        "df": "df",
        "p_value": "p",
        "effect_size": "d",
    },
)
CONFUSED = Table(
    "model_confusion",
    "Which model wins for simulated people, who follow each as it was fitted to this design",
    "group generating chosen",
    CONFUSION,
)
COMPARED = [PARAMETERS, COMPARISON, CONFUSED]
PRIORS = Table(
    "condition_priors",
    "On the linear scale: the mean toward which each condition's responses lean, and its weight",
    FIT,
    {
        "mean_stimulus": "Mean stimulus",
        "mean_error": "Mean error",
        "prior_mean": "Prior mean",
        "prior_weight": "Prior's weight",
    },
)
POOLED_PRIORS = Table(
    "pooled_priors",
    "The same over people",
    "group condition",
    {"prior_mean": "Prior mean", "prior_weight": "Prior's weight"},
)
VERDICT_RATES = Table(
    "magnitude_rates",
    "From `snakemake validate`: how often the true model of magnitudes is singled out, or a "
    "wrong one",
    "model",
    {
        "model": text("True model"),
        "cohorts": "Cohorts",
        "right": "Right",
        "wrong": "Wrong",
        "within_limits": "Within the limit",
    },
)

MEASURES = {
    "prior_weight": "the prior's weight",
    "centralising_bias": "the centralising bias",
    "bias_beyond_gain": "the centralising bias beyond gain",
    "sequential_effect": "the sequential effect",
    "range_effect": "the range effect",
    "noise_ratio": "the noise ratio r/q",
    "shift": "the shift",
    "rmse": "the model's RMSE",
}

KIND = Kind(
    name="magnitude",
    settings=Magnitude,
    story="bayesnav.magnitude.story:STORY",
    draw="bayesnav.magnitude.figures:draw",
    layouts=[Layout("condition trial stimulus response")],
    measures=MEASURES,
    steps=[
        ingestion("magnitude", TRIALS, [*SEQUENTIAL, "fusion", "shift", "scale"]),
        Step(
            "fit_two_stage",
            [TRIALS],
            [
                *(FITS, PREDICTIONS, HELD_OUT, PRIORS, POOLED_PRIORS),
                *(EFFECTS, RANGE_EFFECTS, GROUP_TESTS, ESTIMATES),
                *(TRANSFER, LEVELS, FUSION_ANOVAS, FUSION_TESTS),
            ],
            ["d0", "shift", "scale", "train", "fusion"],
        ),
        Step(
            "compare_magnitudes",
            [TRIALS],
            [LIKELIHOODS, *COMPARED],
            ["scale", "fusion", "shared_observer"],
        ),
        COMPARE,
    ],
    validation=[Step("validate_magnitudes", writes=[VERDICT_RATES], minutes=60)],
)
