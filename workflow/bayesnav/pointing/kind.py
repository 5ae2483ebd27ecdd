"""Pointing: at a hidden target, from dots about it and a prior. Figures are the paper's."""

from bayesnav.comparison.declarations import COMPARE
from bayesnav.core.declarations import Kind, Layout, Step, Table, text
from bayesnav.core.shared_tables import ESTIMATES, Columns
from bayesnav.ingest.declarations import ingestion, trials_table
from bayesnav.pointing.settings import Pointing, Task

PERSON, CELL = "group participant", "group participant n_dots"
TASK = list(Task.model_fields)
DOTS: Columns = {"n_dots": "Dots"}
P_VALUES: Columns = {"p_value": "p", "p_holm": "p, Holm"}
BINS: Columns = {"bin": "Bin", "distance": "Distance", "sparse": "Few trials"}
SCATTER: Columns = BINS | {
    "sd_radial": "Radial SD",
    "sd_circumferential": "Circumferential SD",
    "sd_aim": "Aim SD",
    "floored": "Floored at 0",
}

TRIALS = trials_table(Pointing, {"wild": "Far from any aim"})
SURFACE = Table(
    "hit_surface",
    "Fig. 2, in this design",
    "n_dots shift",
    DOTS | {"shift": "Shift", "hit_probability": "Hit probability"},
)
OBSERVERS = Table(
    "observers",
    "The ideal and sub-ideal observers",
    "observer n_dots",
    {
        **SURFACE.columns,
        "observer": text("Observer"),
        "shift_sd": "SD of the shift",
        "efficiency": "Efficiency",
        "earnings": "Earnings a trial",
    },
)
NOISE = Table(
    "noise",
    "Motor and centroid noise, and the tests of isotropy",
    CELL,
    DOTS
    | {
        "n_motor": "Motor trials",
        "sd_motor": "Motor SD",
        "p_isotropy_motor": "p",
        "n_sensorimotor": "Centroid trials",
        "sd_sensorimotor": "Centroid task SD",
        "p_isotropy_sensorimotor": "p",
        "sd_centroid": "Centroid SD",
        "centroid_variance": "Centroid variance",
        "floored": "Floored at 0",
    },
)
AIM = Table(
    "aim",
    "Shifts, Fig. 4's line, hits, efficiency and its test, and earnings",
    CELL,
    DOTS
    | P_VALUES
    | {
        "shift_observed": "Median shift",
        "shift_ideal": "Ideal",
        "shift_ideal_with_noise": "Ideal, with this noise",
        "slope": "Slope",
        "intercept": "Intercept",
        "line_r2": "R² of the line",
        "timeouts": "Time-outs",
        "at_centre": "Centroids at the centre",
        "wild": "Wild reaches",
        "hit_rate": "Hit rate",
        "hit_rate_ideal": "Ideal hit rate",
        "efficiency": "Efficiency",
        "earnings": "Earnings",
        "earnings_ideal": "Ideal earnings",
    },
)
AIM_BY_DISTANCE = Table(
    "aim_by_distance", "Fig. 4", f"{CELL} bin", DOTS | BINS | {"aim_distance": "Aim"}
)
OBSERVER_FITS = Table(
    "observer_fits",
    "χ² of the shifts, and the fitted prior width",
    f"{PERSON} observer",
    P_VALUES
    | {"observer": text("Observer"), "prior_sd": "Fitted prior SD", "chi2": "χ²", "df": "df"},
)
BLOCKS = Table(
    "hits_by_block", "Fig. 9", f"{PERSON} block", {"block": "Block", "hit_rate": "Hit rate"}
)
LEARNING = Table(
    "learning",
    "Its tests",
    PERSON,
    P_VALUES | {"trend": "Trend", "p_trend": "p", "f": "F", "p_blocks": "p"},
)
NOISE_BY_DISTANCE = Table("noise_by_distance", "Fig. 6", f"{PERSON} bin", SCATTER)
POOLED_NOISE = Table("pooled_noise_by_distance", "The same over people", "group bin", SCATTER)
AIM_NOISE = Table(
    "aim_noise",
    "The fitted aim noise, and the SD of the shift",
    CELL,
    DOTS
    | {
        "aim_floor": "Floor",
        "aim_slope": "Slope",
        "sd_circumferential": "Circumferential SD",
        "shift_sd": "SD of the shift",
    },
)
BIAS = Table(
    "bias",
    "The constant error, which is taken out of the noise",
    PERSON,
    P_VALUES | {"bias_x": "Bias, x", "bias_y": "Bias, y"},
)
HITS = Table(
    "hit_predictions", "Fig. 7", CELL, DOTS | {"hit_rate": "Hit rate", "predicted": "Predicted"}
)
INEFFICIENCY = Table(
    "inefficiency",
    "Fig. 8",
    f"{CELL} cause",
    DOTS | {"cause": text("Cause"), "added_alone": "Added alone", "removed_alone": "Removed alone"},
)
SUMMARY = Table(
    "pointing_summary",
    "The counts and means that the report and the scorecard give",
    "group id",
    {
        "id": text("Id"),
        "count": "Count",
        "estimate": "Estimate",
        "t": "t",
        "df": "df",
        "p_value": "p",
        "p_holm": "p, Holm",
        "effect_size": "d",
    },
)

MEASURES = {
    "shift_observed": "the shift toward the dots",
    "efficiency": "the efficiency",
    "hit_rate": "the hit rate",
}

KIND = Kind(
    name="pointing",
    settings=Pointing,
    story="bayesnav.pointing.story:STORY",
    draw="bayesnav.pointing.figures:draw",
    case="task",
    layouts=[
        Layout(
            "task n_dots centroid_x centroid_y target_x target_y response_x response_y",
            "main motor centroid",
        )
    ],
    measures=MEASURES,
    steps=[
        ingestion("pointing", TRIALS, ["tasks", *TASK]),
        Step(
            "measure_aim",
            [TRIALS],
            [
                *(SURFACE, OBSERVERS),
                *(NOISE, AIM, AIM_BY_DISTANCE, OBSERVER_FITS, BLOCKS, LEARNING, ESTIMATES),
                *(NOISE_BY_DISTANCE, POOLED_NOISE, AIM_NOISE, BIAS, HITS, INEFFICIENCY, SUMMARY),
            ],
            TASK,
        ),
        COMPARE,
    ],
)
