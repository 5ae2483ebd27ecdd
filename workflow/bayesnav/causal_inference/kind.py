"""Causal inference: where was one of two cues, which may or may not share a cause?"""

from dataclasses import replace

from bayesnav.causal_inference.settings import CausalInference
from bayesnav.comparison.declarations import COMPARE
from bayesnav.core.declarations import Kind, Layout, Step, Table, text
from bayesnav.core.shared_tables import ANOVAS, ESTIMATES, MODEL_COMPARISON, MODEL_FITS
from bayesnav.ingest.declarations import ingestion, trials_table

TRIALS = trials_table(
    CausalInference, {"true_sd_cue_a": "True SD, cue A", "true_sd_cue_b": "True SD, cue B"}
)
FITS = Table(
    "causal_inference",
    "Each fit. `sd_cue_a` is the first level's, in sorted order, and `sd_cue_a_2` the next",
    "group participant model",
    MODEL_FITS
    | {
        "p_common": "p(common)",
        "sd_cue_a": "SD, cue A",
        "sd_cue_b": "SD, cue B",
        "sd_prior": "Prior SD",
        "mean_prior": "Prior mean",
        "sd_motor": "Motor SD",
        "lapse": "Lapse",
        "criterion": "Criterion",
        **{
            f"{name}_cue_{cue}": f"{name.capitalize()}, cue {cue.upper()}"
            for name in ("growth", "bias", "gain")
            for cue in "ab"
        },
        "parameters": "Parameters",
        "trials": "Trials",
        "not_identified": text("Not identified"),
    },
    by_model=r"sd_cue_a_\d+",
)
COMPARISON = Table(
    "model_comparison",
    "The models across participants, and what the best gains over its `rival`",
    "group model",
    MODEL_COMPARISON
    | {
        "rival": text("Rival"),
        "gain": "Gain in log evidence",
        "t": "t",
        "df": "df",
        "p_value": "p",
        "effect_size": "d",
    },
)
MEDIANS = Table(
    "parameter_medians",
    "Each parameter's median, or its range where fits at a bound leave it open",
    "group model parameter",
    {
        "model": text("Model"),
        "parameter": text("Parameter"),
        "flagged": "Flagged fits",
        "median": "Median",
        "median_least": "At least",
        "median_most": "At most",
    },
)
CHECKS = Table(
    "predictive_checks",
    "The mean and SD of errors in each bin, observed and by each model",
    "group view report level x source",
    {
        "view": text("View"),
        "report": text("Report"),
        "level": text("Level"),
        "x": "Bin",
        "source": text("Source"),
        "bias": "Mean error",
        "sd": "SD",
    },
)
PARTICIPANT_CHECKS = replace(
    CHECKS,
    name="participant_checks",
    about="The same for each person",
    keys=f"{CHECKS.keys} participant",
)
ECCENTRICITY = Table(
    "eccentricity",
    "The SD at outer positions over that at inner ones",
    "group report",
    {"report": text("Report"), "ratio": "Ratio"},
)

ASSUMPTIONS = Table(
    "assumptions",
    "Whether the models have eccentric noise and biased cues, and the log evidence that each adds",
    "assumption",
    {"assumption": text("Assumption"), "used": "Used", "gain": "Gain in log evidence"},
)
MISFITS = Table(
    "misfits",
    "How many of the predictive checks' bins each model misses, and the surest miss",
    "group model",
    {name: CHECKS.columns[name] for name in ("view", "report", "level", "x")}
    | {
        "model": text("Model"),
        "bins": "Bins",
        "missed": "Missed",
        "gap": "Observed less predicted",
        "p_holm": "p, Holm",
    },
)
SAME_ANOVAS = Table(
    "same_anovas", "The share of “same”, by conflict and level", "group effect", ANOVAS
)

PUBLISHED = Table(
    "beside_published",
    "Each `published` mean beside ours, under the best model that has the parameter",
    "parameter",
    {
        "parameter": text("Parameter"),
        "model": text("Model"),
        "ours": "Ours",
        "published": "Published",
        "errors": "Gap, in its SEs",
    },
)

MEASURES = {
    "criterion": "the criterion",
    "p_common": "the prior probability of one cause",
    "sd_cue_a": "the SD of {cue_a}",
    "sd_cue_b": "the SD of {cue_b}",
    "sd_prior": "the prior's SD",
}

KIND = Kind(
    name="causal_inference",
    settings=CausalInference,
    story="bayesnav.causal_inference.story:STORY",
    draw="bayesnav.causal_inference.figures:draw",
    case="report",
    layouts=[Layout("report cue_a cue_b response", "cue_a cue_b")],
    measures=MEASURES,
    steps=[
        ingestion("causal_inference", TRIALS, ["reports", "choices", "cue_biases", "min_trials"]),
        Step(
            "infer_causes",
            [TRIALS],
            [
                FITS,
                COMPARISON,
                MEDIANS,
                CHECKS,
                PARTICIPANT_CHECKS,
                ECCENTRICITY,
                ASSUMPTIONS,
                MISFITS,
                SAME_ANOVAS,
                PUBLISHED,
                ESTIMATES,
            ],
            [
                "models",
                "sd_motor",
                "lapse",
                "mean_prior",
                "eccentric_noise",
                "cue_biases",
                "published",
            ],
            minutes=60,
        ),
        COMPARE,
    ],
)
