"""The papers of the study. Each key names a folder in results/papers/, and a notebook."""

from typing import NamedTuple


class Paper(NamedTuple):
    title: str
    kinds: tuple[str, ...]
    shipped: dict[str, str | None]  # the entries that its claims draw on, and each one's source


PAPERS = {
    "mcnamara_chen_2022": Paper(
        "McNamara & Chen (2022)",
        ("cue_combination",),
        dict.fromkeys(["chen2017_exp1a", "chen2017_exp1b", "chen2017_exp4"], "chen2017"),
    ),
    "yudice_2022": Paper(
        "Yudice (2022)",
        ("magnitude", "triangle"),
        {
            "glasauer2021": "glasauer2021",
            "harootonian2020": "harootonian2020",
            "simulated_rotations": "simulate",
            "simulated_triangles": "simulate",
        },
    ),
    "tassinari_2006": Paper(
        "Tassinari, Hudson & Landy (2006)", ("pointing",), {"simulated_pointing": "simulate"}
    ),
    "kang": Paper(
        "Kang et al.",
        ("rooms",),
        dict.fromkeys(
            ["bellmund2020", "krupic2015", "hartley2004", "chen2015", "okeefe1996", "barry2007"]
        ),
    ),
}
