"""The step that ends every kind of dataset."""

from bayesnav.core.declarations import Step, Table, text
from bayesnav.core.shared_tables import ANOVAS, COVARIATES, ESTIMATES, GROUPS, PEOPLE, Columns

TESTED: Columns = {
    "measure": text("Measure"),
    "t": "t",
    "df": "df",
    "p_value": "p",
    "p_holm": "p, Holm",
}
DIFFERENCE: Columns = TESTED | {
    "factor": text("Factor"),
    "first": text("First"),
    "second": text("Second"),
    "test": text("Test"),
    "n_first": "n, first",
    "n_second": "n, second",
    "mean_first": "Mean, first",
    "mean_second": "Mean, second",
    "difference": "Difference",
    "effect_size": "Effect size",
    "bf": "BF₁₀",
}
VERDICT = ["p_value", "p_holm", "p_robust", "bf", "log_bf"]

CONTRASTS = Table(
    "contrasts",
    "First less second, over the levels of any other factor. The effect size is d_z within people "
    "and Hedges' g between, and `bf` favours a difference. `note` says why there is no test",
    "factor first second condition measure",
    DIFFERENCE,
    VERDICT,
)
SIMPLE_CONTRASTS = Table(
    "simple_contrasts",
    "The same at each level of the other factors",
    "factor first second at condition measure",
    DIFFERENCE | {"at": text("At")},
    VERDICT,
)
GROUP_ANOVAS = Table(
    "anovas",
    "Mixed ANOVAs of those who have every cell, for several factors or more than two levels",
    "condition measure effect",
    ANOVAS | TESTED | {"incomplete": "Left out"},
    VERDICT,
)
SLOPES = Table(
    "covariate_slopes",
    "The change in a measure for each unit of a covariate, within the groups",
    "covariate condition measure",
    TESTED | {"covariate": text("Covariate"), "slope": "Slope", "effect_size": "Effect size"},
    VERDICT,
)

DESCRIPTIVES = Table(
    "descriptives",
    "Each measure's mean and SD over a group's participants",
    "measure condition group",
    {"measure": text("Measure"), "mean": "Mean", "sd": "SD"},
)

COMPARE = Step(
    "compare_groups",
    [ESTIMATES, GROUPS, PEOPLE, COVARIATES],
    [DESCRIPTIVES, CONTRASTS, SIMPLE_CONTRASTS, GROUP_ANOVAS, SLOPES],
)
