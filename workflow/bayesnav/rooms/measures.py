"""What each measure is called, and the value that means no effect."""

from typing import NamedTuple


class Measure(NamedTuple):
    label: str
    null: float = 0
    main: bool = True


MEASURES = {
    "homing_error": Measure("Homing error (m)"),
    "overshoot": Measure("Overshoot in the dark"),
    "response_rescaling": Measure("Rescaling of responses"),
    "grid_rescaling": Measure("Rescaling of grid maps"),
    "place_rescaling": Measure("Rescaling of place maps"),
    "gridness": Measure("Gridness"),
    "field_size": Measure("Grid field diameter (m)"),
    "field_length": Measure("Grid field length along x (m)"),
    "posterior_sd": Measure("SD of the belief (m)"),
    "wall_distance": Measure("Keeping to the nearer wall"),
    "map_tethering": Measure("Share of grid maps tethered", null=0.5),
    "homing_tethering": Measure("Tethering of homing"),
    "belief_rescaling": Measure("Rescaling of believed position", main=False),
    "coverage": Measure("Coverage of the 90% region", main=False),
    "unfinished": Measure("Share of trials that ran out of time", main=False),
    "distance_walked": Measure("Share of the way walked in the dark", main=False),
    "response_scale": Measure("Scale of responses", 1, main=False),
    "grid_scale": Measure("Scale of grid maps", 1, main=False),
    "place_scale": Measure("Scale of place maps", 1, main=False),
    "belief_scale": Measure("Scale of believed position", 1, main=False),
}
