"""Rooms: the image-computable observer's predictions."""

from bayesnav.core.declarations import DISPLAY, NOTES, Kind, Step, Table, text
from bayesnav.core.shared_tables import Columns
from bayesnav.rooms.settings import Design, Experiment

TOUR = "tour.npz"
DESIGN = [name for name in Experiment.model_fields if name not in (*DISPLAY, "sweep")]
RUN: Columns = {
    "run": "Run",
    "task": text("Task"),
    "familiar": text("Familiar room"),
    "actual": text("Actual room"),
}
MEASURE: Columns = {"measure": text("Measure"), "code": text("Code")}

TRACK = Table(
    "track",
    "The recorded path, as used",
    "t",
    {"t": "Time", "x": "x", "y": "y", "heading": "Heading", "bout": "Bout"},
)
RUNS = Table(
    "runs",
    "In `tasks/TASK/`: what the effects are computed from",
    "run familiar actual measure part code",
    RUN | MEASURE | {"part": text("Part"), "role": text("Role"), "value": "Value"},
)
MAPS = Table(
    "maps",
    "Fisher information, and one cell of each type, with the grid cell's gridness",
    "familiar actual x y",
    RUN
    | {"x": "x", "y": "y", "information_x": "Information, x", "information_y": "Information, y"},
    by_model="(grid|gridness|place)_(warped|unwarped|tuning)",
)
RESPONSES = Table(
    "responses",
    "Each homing trial's target and response, about the room's centre",
    "",
    RUN
    | {
        name: name.replace("_", " ").capitalize()
        for name in ("target_x", "target_y", "response_x", "response_y")
    }
    | {"stopped": "Stopped", "start_wall": "Starting wall"},
)
DETAILS = Table(
    "details",
    "In `tasks/TASK/`: its maps or responses",
    "",
    {**MAPS.columns, **RESPONSES.columns},
    by_model=MAPS.by_model,
)
EFFECTS = Table(
    "effects",
    "The `estimate` over runs. `sign` is the side of no effect on which its interval lies, and "
    "`main` marks those that are drawn",
    "measure case code",
    MEASURE
    | {
        "case": text("Case"),
        "runs": "Runs",
        "estimate": "Estimate",
        "contrast": "A contrast",
        "main": "Main",
        "sign": "Sign",
    },
)
SENSITIVITY = Table(
    "sensitivity",
    "From `snakemake validate`: whether each main effect's sign `survives`",
    "measure case code variant",
    {**EFFECTS.columns, "variant": text("Variant"), "survives": "Survives"},
)

POINTS: Columns = {name: name.replace("_", " ").capitalize() for name in Design.NUMBERS}
TRIALS = Table(
    "trials",
    "A `design`'s trials, about each room's centre. `excluded` says why one is left out",
    "file line",
    POINTS
    | {name: text(name.capitalize()) for name in ("file", "room", "object", "excluded")}
    | {"line": "Line"},
)
PREDICTIONS = Table(
    "predictions",
    "The observer's response in each of those trials. It stands in for each participant as "
    "one simulated `person` or several",
    "",
    POINTS | {"room": text("Room"), "person": "Person"},
)
SIDE_BY_SIDE = Table(
    "side_by_side",
    "The same measures for people and for the observer",
    "source room measure",
    {name: text(name.capitalize()) for name in ("source", "room", "measure")}
    | {"estimate": "Estimate"},
    verdict=["estimate", "estimate_low", "estimate_high"],
)
OBSERVER_FIT = Table(
    "observer_fit",
    "The observer's fitted settings and people's habits, and what the same fit `recovered` from "
    "simulated people with those values",
    "parameter",
    {"parameter": text("Parameter"), "value": "Fitted", "recovered": "Recovered"},
)
RIVALS = Table(
    "rivals",
    "Each model's log likelihood for a person whom it has not seen, and its `lead` on the observer",
    "model",
    {
        "model": text("Model"),
        "held_out": "Held-out log likelihood",
        "lead": "Lead on the observer",
        "t": "t",
        "df": "df",
        "p_value": "p",
        "p_holm": "Holm p",
        "effect_size": "d",
        "converged": "Converged",
    },
    verdict=["lead", "lead_low", "lead_high", "t", "p_value", "p_holm", "effect_size"],
)
SWEEP = Table(
    "sweep",
    "From `snakemake validate`: each main effect at each pair of values in `sweep`",
    "measure case code first second",
    {**EFFECTS.columns, "first": "First setting", "second": "Second setting"},
)

KIND = Kind(
    name="rooms",
    section="rooms",
    settings=Experiment,
    story="bayesnav.rooms.story:STORY",
    draw="bayesnav.rooms.drawing:draw",
    steps=[
        Step("prepare_rooms", [], [NOTES, TRACK, TRIALS], DESIGN),
        Step(
            "run_design",
            [TRIALS],
            [PREDICTIONS, SIDE_BY_SIDE, OBSERVER_FIT, RIVALS],
            DESIGN,
            only_with="design",
            minutes=60,
        ),
        Step("run_task", [TRACK], [RUNS, DETAILS], DESIGN, each="tasks", minutes=240),
        Step("estimate_effects", [RUNS, DETAILS], [EFFECTS, MAPS, RESPONSES]),
        Step("take_tour", [TRACK], [TOUR], DESIGN),
        Step(
            "vary_rooms",
            [TRACK, EFFECTS],
            [SENSITIVITY, SWEEP],
            [*DESIGN, "sweep"],
            on_request=True,
            minutes=1440,
        ),
    ],
)
