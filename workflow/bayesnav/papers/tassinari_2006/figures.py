"""The paper's figures that need no dataset."""

from bayesnav.pointing.figures import observer_shifts, surface
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned


def draw(results: Folder, originals: list[Folder]) -> list[Captioned]:
    return [
        surface(results["hit_surface"], results["observers"]),
        observer_shifts(results["observers"]),
    ]
