"""What tables and reports call things."""

OBSERVER, DEFORMED, FEWEST_PEOPLE = "observer", "all deformed rooms", 5
MEASURES = {
    "rescaling_changed": "Rescaling, changed axis",
    "rescaling_unchanged": "Rescaling, unchanged axis",
    "tethering": "Tethering to the starting wall",
    "error": "Median distance from the target (m)",
    "swapped": "Share nearer another target",
}
PARAMETERS = {
    "gain": "Gain",
    "field_of_view": "Field of view",
    "blur": "Blur",
    "step_sd": "Noise of a step",
    "turn_sd": "Noise of a turn",
    "wall_height": "Wall height",
    "swaps": "Share of swaps",
    "lapses": "Share of lapses",
    "scale": "Scale of responses",
    "lean": "Lean toward the start",
    "sd": "Added SD, over the room's side",
    "spread": "Growth of scatter with the stretch",
}
