"""What the workflow makes for this paper."""

from bayesnav.core.declarations import Paper, Step, Table
from bayesnav.core.shared_tables import CLAIMS

RESOLUTION = Table(
    "resolution",
    "How fast a corner's bearing changes",
    "ahead aside",
    {"ahead": "Ahead", "aside": "Aside", "resolution": "Change a metre"},
)

PAPER = Paper(
    name="kang",
    title="Kang et al.",
    order=4,
    kinds=["rooms"],
    shipped=dict.fromkeys(
        ["bellmund2020", "krupic2015", "hartley2004", "chen2015", "okeefe1996", "barry2007"]
    )
    | dict.fromkeys(["keinath2021_exp1", "keinath2021_exp3"], "keinath2021"),
    reasons={
        "krupic2015/field_length": (
            "Maps follow a noisy belief, which lengthens the control's fields as much. Its report "
            "also has the tuning curves, which that noise does not blur."
        ),
        "barry2007/grid_rescaling": "With our parameters, maps follow the walls in full. They "
        "fall short only in dimmer light, where self-motion counts for more.",
        "keinath2021": (
            "One difference is that people are tethered to their starting wall, and here the "
            "observer is not."
        ),
        "": (
            "We found no such effect with our parameters. The abstract prints none of its own. "
            "`snakemake validate` maps the effect over the gain and the field of view."
        ),
    },
    draw="bayesnav.papers.kang.figures:draw",
    steps=[Step("claims_of_kang", writes=[CLAIMS, RESOLUTION])],
)
