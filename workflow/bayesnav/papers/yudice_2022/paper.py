"""What the workflow makes for this paper."""

from bayesnav.core.declarations import Paper, Step, Table, text
from bayesnav.core.shared_tables import CLAIMS, CONFUSION

RECOVERY = Table(
    "confusion",
    "How often each of the thesis's designs picks each model",
    "design generating chosen",
    CONFUSION | {"design": text("Design"), "cohorts": "Share of cohorts"},
)
PRIOR_WEIGHTS = Table(
    "prior_weights",
    "The prior's steady-state weights",
    "q_over_r",
    {
        "q_over_r": "q/r",
        "in_update": "In the update",
        "in_posterior": "In the posterior",
        "overall": "Overall",
    },
)
BENEFIT = Table(
    "fusion_benefit",
    "The benefit of fusing two senses",
    "noise_first",
    {
        "noise_first": "One sense's noise",
        "noise_second": "The other's",
        "noise_fused": "Fused",
        "benefit": "Benefit",
    },
)

PAPER = Paper(
    name="yudice_2022",
    title="Yudice (2022)",
    order=2,
    kinds=["magnitude", "triangle"],
    shipped={
        "glasauer2021": "glasauer2021",
        "harootonian2020": "harootonian2020",
        "harootonian2020_exp2": "harootonian2020",
        "harootonian2022_turns": "harootonian2022",
        "simulated_rotations": "simulate",
        "simulated_triangles": "simulate",
    },
    reasons={
        "": ("These are another lab's trials, in another design than the thesis's."),
    },
    draw="bayesnav.papers.yudice_2022.figures:draw",
    steps=[
        Step("recover_models", writes=[RECOVERY]),
        Step("claims_of_yudice", writes=[CLAIMS, PRIOR_WEIGHTS, BENEFIT]),
    ],
)
