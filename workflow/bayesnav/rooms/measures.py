"""What each measure is called, and the value that means no effect."""

from typing import NamedTuple

FLAT = "the rate maps are flat or only noise"
NO_FIELD = f"{FLAT}, or too small to hold the fields"
TOO_SMALL = "the room is too small to hold the fields"
LOST = "the observer cannot tell where it is in the familiar room"


class Measure(NamedTuple):
    label: str
    null: float = 0
    main: bool = True
    lacking: str = "it is undefined"  # why a run may give no value


MEASURES = {
    "homing_error": Measure("Homing error (m)"),
    "overshoot": Measure("Overshoot in the dark"),
    "response_rescaling": Measure("Rescaling of responses", lacking=LOST),
    "grid_rescaling": Measure("Rescaling of grid maps", lacking=FLAT),
    "place_rescaling": Measure("Rescaling of place maps", lacking=FLAT),
    "gridness": Measure("Gridness", lacking=NO_FIELD),
    "field_size": Measure("Grid field diameter (m)", lacking=NO_FIELD),
    "field_length": Measure("Grid field length along x (m)", lacking=NO_FIELD),
    "tuning_gridness": Measure("Gridness of tuning curves", lacking=TOO_SMALL),
    "tuning_field_size": Measure("Tuning curves' field diameter (m)", lacking=TOO_SMALL),
    "tuning_field_length": Measure("Tuning curves' field length (m)", lacking=TOO_SMALL),
    "posterior_sd": Measure("SD of the belief (m)"),
    "wall_distance": Measure("Keeping to the nearer wall", lacking=LOST),
    "map_tethering": Measure("Share of grid maps tethered", null=0.5, lacking=FLAT),
    "homing_tethering": Measure("Tethering of homing", lacking=LOST),
    "belief_rescaling": Measure("Rescaling of believed position", main=False, lacking=LOST),
    "coverage": Measure("Coverage of the 90% region", main=False),
    "unfinished": Measure("Share of trials that ran out of time", main=False),
    "distance_walked": Measure("Share of the way walked in the dark", main=False),
    "response_scale": Measure("Scale of responses", 1, main=False, lacking=LOST),
    "grid_scale": Measure("Scale of grid maps", 1, main=False, lacking=FLAT),
    "place_scale": Measure("Scale of place maps", 1, main=False, lacking=FLAT),
    "belief_scale": Measure("Scale of believed position", 1, main=False, lacking=LOST),
}
