"""What the workflow makes for this paper."""

from dataclasses import replace

from bayesnav.core.declarations import Paper, Step, Table, text
from bayesnav.core.shared_tables import CLAIMS, CONFUSION
from bayesnav.cue_combination.tables import ANSWERS, BY_CONFLICT, LINES, VARIANCE_MODELS, WEIGHTS

CURVES = Table(
    "curves",
    "The explanatory figures",
    "panel curve x",
    {"panel": text("Panel"), "curve": text("Curve"), "x": "x", "y": "y"},
)
LARGE_CONFLICTS = replace(
    BY_CONFLICT, name="large_conflicts", about="A simulated cohort of each strategy"
)
STRATEGY_CONFUSION = Table(
    "strategy_confusion", "How often a strategy is recognised", "generating chosen", CONFUSION
)
POOLED_WEIGHTS = Table("pooled_weights", "The points of Fig. 5", "dataset participant", WEIGHTS)
POOLED_REGRESSIONS = Table("pooled_regressions", "Its lines", "weight method", LINES)
POOLED_MODELS = Table(
    "pooled_models",
    "The models of conflict SDs, over all six groups",
    "model",
    {
        "model": text("Model"),
        "n": "Rows",
        "bf_vs_average": "Bayes factor against the average",
        "r_squared": "R² of group means",
        "excess": "Predicted minus observed (m)",
    },
)

POOLED_ANSWERS = replace(
    ANSWERS,
    name="pooled_answers",
    about="The answers of each of Chen's experiments, of the three `reanalysed`, and of `all`",
)
POOLED_VARIABILITY = replace(
    VARIANCE_MODELS, name="pooled_variability", about="The bars of Fig. 9", keys="dataset group"
)
REANALYSED = ["chen2017_exp1a", "chen2017_exp1b", "chen2017_exp4"]  # in the paper

PAPER = Paper(
    name="mcnamara_chen_2022",
    title="McNamara & Chen (2022)",
    order=1,
    kinds=["cue_combination"],
    shipped=dict.fromkeys([*REANALYSED, "chen2017_exp2"], "chen2017"),
    reasons={
        "chen2017_exp1b": (
            "We could not find the cause. Experiment 1a, by the same steps, agrees."
        ),
        "chen2017_exp4": (
            "The paper seems to have used 22 of the 24 participants, and does not say which."
        ),
        "noise_aware": ("The footnote gives no equation, so the model is our reading of it."),
        "": ("This includes Experiment 4, where we use all 24 participants and the paper 22."),
    },
    draw="bayesnav.papers.mcnamara_chen_2022.figures:draw",
    steps=[
        Step("explain_theory", writes=[CURVES, LARGE_CONFLICTS]),
        Step("recover_strategies", writes=[STRATEGY_CONFUSION]),
        Step(
            "pool_groups",
            [CURVES, LARGE_CONFLICTS],
            [
                CLAIMS,
                POOLED_WEIGHTS,
                POOLED_REGRESSIONS,
                POOLED_MODELS,
                POOLED_VARIABILITY,
                POOLED_ANSWERS,
            ],
        ),
    ],
)
