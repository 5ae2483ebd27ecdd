"""Cue combination: two cues alone, together and in conflict."""

from bayesnav.comparison.declarations import COMPARE
from bayesnav.core.declarations import Kind, Layout, Step
from bayesnav.core.shared_tables import ESTIMATES, PEOPLE
from bayesnav.cue_combination import tables as t
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.ingest.declarations import ingestion

OUTLIERS = ["outlier_fence", "drop_outliers"]
ASSUMED = ["variance_divisor", "cue_correlation", "circular"]
CONDITIONS = "cue_a cue_b combined conflict"

KIND = Kind(
    name="cue_combination",
    settings=CueCombination,
    story="bayesnav.cue_combination.story:STORY",
    draw="bayesnav.cue_combination.drawing:draw",
    layouts=[
        Layout("condition target_x target_y response_x response_y", CONDITIONS),
        Layout("condition target response", CONDITIONS),
    ],
    measures=t.MEASURES,
    steps=[
        ingestion(
            "cue_combination",
            t.TRIALS,
            ["conditions", "conflict", "min_trials", "prior", *OUTLIERS, *ASSUMED],
            screen="screening:screen",
        ),
        Step("fit_single_cues", [t.TRIALS], [t.SINGLE_CUES], ["variance_divisor"]),
        Step(
            "predict_double_cue",
            [t.TRIALS, t.SINGLE_CUES],
            [t.CUE_WEIGHTS, t.STANDARD_MODEL],
            ["variance_divisor"],
        ),
        Step(
            "fit_weighted_loss",
            [t.CUE_WEIGHTS],
            [t.WEIGHTED_LOSS, t.CORRECTED_WEIGHTS, t.REGRESSIONS],
        ),
        Step("predict_variability", [t.CUE_WEIGHTS, t.WEIGHTED_LOSS], [t.PREDICTED_SDS]),
        Step("average_models", [t.PREDICTED_SDS], [t.BAYES_AVERAGE, t.VARIANCE_MODELS]),
        Step(
            "calibrate",
            [t.TRIALS, PEOPLE],
            [
                *(t.CALIBRATED, t.SIGNED_WEIGHTS, t.ROBUSTNESS),
                *(t.COMBINATION, t.COMBINATION_BY_PARTICIPANT),
                *(ESTIMATES, t.ANSWERS, t.PULL_EVIDENCE, t.WEIGHT_BY_SIZE),
            ],
            [*ASSUMED, "margins"],
        ),
        Step(
            "check_design",
            [t.TRIALS, PEOPLE, t.WEIGHTED_LOSS],
            [t.DESIGN_CHECK, t.OPTIMAL_COHORTS, t.POOLED_CHECK],
            OUTLIERS + ASSUMED,
        ),
        Step(
            "compare_conflicts",
            [t.TRIALS],
            [t.BY_CONFLICT, t.STRATEGIES, t.STRATEGY_COMPARISON],
            ["circular", "compare_strategies", "cue_correlation"],
            minutes=30,
        ),
        Step(
            "extend_fusion",
            [t.TRIALS],
            [
                t.COVARIANCE_MODELS,
                t.COVARIANCE_TESTS,
                t.STATED,
                t.STATED_TESTS,
                t.DECISIONS,
                t.DECISION_TESTS,
            ],
            ["prior", "cue_correlation", "losses", "circular"],
        ),
        COMPARE,
    ],
)
