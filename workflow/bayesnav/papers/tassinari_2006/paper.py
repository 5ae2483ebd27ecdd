"""What the workflow makes for this paper."""

from bayesnav.core.declarations import Paper, Step
from bayesnav.core.shared_tables import CLAIMS
from bayesnav.pointing.kind import OBSERVERS, SURFACE

PAPER = Paper(
    name="tassinari_2006",
    title="Tassinari, Hudson & Landy (2006)",
    order=3,
    kinds=["pointing"],
    shipped={"simulated_pointing": "simulate"},
    reasons={
        "pointing/estimated": (
            "The paper adds centroid noise of a size that it does not print, and we add none."
        ),
    },
    draw="bayesnav.papers.tassinari_2006.figures:draw",
    steps=[Step("claims_of_tassinari", writes=[CLAIMS, SURFACE, OBSERVERS])],
)
