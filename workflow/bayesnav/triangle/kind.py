"""Triangles: the way home after two legs and a turn."""

from dataclasses import replace

from bayesnav.comparison.declarations import COMPARE
from bayesnav.core.declarations import Kind, Layout, Step, Table, text
from bayesnav.core.shared_tables import ANOVAS, ESTIMATES, TESTS, Columns
from bayesnav.ingest.declarations import ingestion, trials_table
from bayesnav.magnitude.kind import COMPARED, FIT, LIKELIHOODS, SEQUENTIAL, VERDICT_RATES
from bayesnav.triangle.settings import Triangle

ERRORS: Columns = {
    "distance_error": "Distance",
    "direction_error": "Direction (°)",
    "homing_error": "Homing",
}
SCORES: Columns = {
    "model": text("Model"),
    "positional_r2": "Positional R²",
    "rmse_distance": "Distance RMSE",
    "rmse_direction": "Direction RMSE",
    "rmse_position": "Position RMSE",
    "converged": "Converged",
}

TRIALS = trials_table(
    Triangle,
    ERRORS
    | {
        "sequence": text("Sequence"),
        "homing_distance": "Distance home",
        "homing_turn": "Turn home",
        "true_noise_ratio_distance": "True r/q, distance",
        "true_noise_ratio_turn": "True r/q, turn",
    },
)
FITS = Table(
    "triangle_fits",
    "Scores and parameters in sample. The gains are where each search ended, for prediction only",
    f"{FIT} model",
    SCORES
    | {
        "noise_ratio_distance": "r/q, distance",
        "noise_ratio_turn": "r/q, turn",
        "shift_distance": "Shift, distance",
        "shift_left": "Shift, left",
        "shift_right": "Shift, right",
        "gain_distance": "Gain, distance",
        "gain_turn": "Gain, turn",
    },
)
END_POINTS = Table(
    "triangle_end_points",
    "The corner, the observed end point and each model's, as `end_x`, `egocentric_x` and so on",
    f"{FIT} trial",
    {"trial": "Trial", "leg_a": "First leg", "leg_b": "Second leg", "turn": "Turn"},
    by_model=r"\w+_[xy]",
)
HELD_OUT = Table(
    "triangle_held_out",
    "The same scores, with ratios from another condition or by cross-validation",
    f"{FIT} trained_on model",
    SCORES | {"trained_on": text("Trained on")},
)
BEHAVIOUR = Table(
    "triangle_behaviour",
    "Mean errors, slopes, head deviation and strategy",
    FIT,
    ERRORS
    | {
        "response_time": "Response time",
        "distance_slope": "Slope, distance",
        "turn_slope": "Slope, turn",
        "distance_beyond_gain": "Bias beyond gain, distance",
        "turn_beyond_gain": "Bias beyond gain, turn",
        "head_deviation": "Head deviation",
        "strategy": text("Strategy"),
    },
)
GROUP_TESTS = Table(
    "triangle_tests",
    "Tests across participants",
    "group id",
    TESTS | {"p_holm_strategies": "p, Holm, of strategies"},
)
GROUP_ANOVAS = Table("triangle_anovas", "Mixed ANOVAs", "group id", ANOVAS)
OVERALL = Table("triangle_overall", "Tests over all conditions", "group id", TESTS)

RATES = replace(
    VERDICT_RATES,
    name="triangle_rates",
    about=VERDICT_RATES.about.replace("magnitudes", "triangles"),
)

MEASURES = {
    "distance_error": "the error in distance",
    "direction_error": "the error in direction",
    "homing_error": "the homing error",
    "distance_slope": "the slope of distances",
    "turn_slope": "the slope of turns",
    "response_time": "the response time",
}

KIND = Kind(
    name="triangle",
    settings=Triangle,
    story="bayesnav.triangle.story:STORY",
    draw="bayesnav.triangle.figures:draw",
    layouts=[Layout("condition trial leg_a leg_b turn response_turn response_distance")],
    measures=MEASURES,
    steps=[
        ingestion("triangle", TRIALS, SEQUENTIAL),
        Step(
            "fit_triangles",
            [TRIALS],
            [FITS, END_POINTS, HELD_OUT, BEHAVIOUR, GROUP_TESTS, GROUP_ANOVAS, OVERALL, ESTIMATES],
            ["d0", "max_noise_ratio", "train", "head_sign"],
        ),
        Step(
            "compare_triangles",
            [TRIALS],
            [replace(LIKELIHOODS, name="triangle_models"), *COMPARED],
            ["d0", "shared_observer"],
        ),
        COMPARE,
    ],
    validation=[Step("validate_triangles", writes=[RATES], minutes=60)],
)
