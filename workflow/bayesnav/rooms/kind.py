"""Rooms: the image-computable observer's predictions."""

from bayesnav.core.declarations import DISPLAY, NOTES, Kind, Step, Table, text
from bayesnav.core.shared_tables import Columns
from bayesnav.rooms.settings import Experiment

TOUR = "tour.npz"
DESIGN = [name for name in Experiment.model_fields if name not in DISPLAY]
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

KIND = Kind(
    name="rooms",
    section="rooms",
    settings=Experiment,
    story="bayesnav.rooms.story:STORY",
    draw="bayesnav.rooms.drawing:draw",
    steps=[
        Step("prepare_rooms", [], [NOTES, TRACK], DESIGN),
        Step("run_task", [TRACK], [RUNS, DETAILS], DESIGN, each="tasks", minutes=240),
        Step("estimate_effects", [RUNS, DETAILS], [EFFECTS, MAPS, RESPONSES]),
        Step("take_tour", [TRACK], [TOUR], DESIGN),
        Step("vary_rooms", [TRACK, EFFECTS], [SENSITIVITY], DESIGN, on_request=True, minutes=1440),
    ],
)
