"""The papers of the study. Each key names a folder in results/papers/, a notebook, and the script
`draw_KEY.py`.
"""

from typing import NamedTuple

from bayesnav.pipeline.steps import Step, step


class Paper(NamedTuple):
    title: str
    kinds: tuple[str, ...]
    shipped: dict[str, str | None]  # the entries that its claims draw on, and each one's source
    claims: Step  # reads those entries' results too
    simulations: tuple[Step, ...] = ()  # these need no dataset

    @property
    def steps(self) -> list[Step]:
        return [*self.simulations, self.claims]


PAPERS = {
    "mcnamara_chen_2022": Paper(
        "McNamara & Chen (2022)",
        kinds=("cue_combination",),
        shipped=dict.fromkeys(["chen2017_exp1a", "chen2017_exp1b", "chen2017_exp4"], "chen2017"),
        claims=step(
            "pool_groups",
            reads="curves large_conflicts",
            writes="claims pooled_weights pooled_regressions pooled_models",
        ),
        simulations=(
            step("explain_theory", reads="", writes="curves large_conflicts"),
            step("recover_strategies", reads="", writes="strategy_confusion"),
        ),
    ),
    "yudice_2022": Paper(
        "Yudice (2022)",
        kinds=("magnitude", "triangle"),
        shipped={
            "glasauer2021": "glasauer2021",
            "harootonian2020": "harootonian2020",
            "simulated_rotations": "simulate",
            "simulated_triangles": "simulate",
        },
        claims=step("claims_of_yudice", reads="", writes="claims prior_weights fusion_benefit"),
        simulations=(step("recover_models", reads="", writes="confusion"),),
    ),
    "tassinari_2006": Paper(
        "Tassinari, Hudson & Landy (2006)",
        kinds=("pointing",),
        shipped={"simulated_pointing": "simulate"},
        claims=step("claims_of_tassinari", reads="", writes="claims hit_surface observers"),
    ),
    "kang": Paper(
        "Kang et al.",
        kinds=("rooms",),
        shipped=dict.fromkeys(
            ["bellmund2020", "krupic2015", "hartley2004", "chen2015", "okeefe1996", "barry2007"]
        ),
        claims=step("claims_of_kang", reads="", writes="claims resolution"),
    ),
}
