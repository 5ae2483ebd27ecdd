"""Columns and tables that several kinds or papers have."""

from bayesnav.core.declarations import Column, Table, text

Columns = dict[str, Column | str]

TESTS: Columns = {
    "id": text("Id"),
    "family": text("Family"),
    "test": text("Test"),
    "estimate": "Estimate",
    "t": "t",
    "df": "df",
    "effect_size": "d",
    "sides": "Sides",
    "p_value": "p",
    "p_holm": "p, Holm",
}
ANOVAS: Columns = {
    "id": text("Id"),
    "measure": text("Measure"),
    "effect": text("Effect"),
    "f": "F",
    "df_effect": "df",
    "df_error": "Error df",
    "epsilon": "ε",
    "p_value": "p",
    "p_robust": "p, unequal variances",
    "eta_squared": "Partial η²",
}
MODEL_FITS: Columns = {
    "model": text("Model"),
    "log_likelihood": "Log likelihood",
    "log_evidence": "Log evidence",
    "converged": "Converged",
}
MODEL_COMPARISON: Columns = {
    "model": text("Model"),
    "best_for": "Best for",
    "frequency": "Expected share",
    "p_commonest": "P(commonest)",
    "deficit": "Log evidence, less the best's",
    "converged": "Converged",
}
CONFUSION: Columns = {
    "generating": text("Generating model"),
    "chosen": text("Chosen model"),
    "participants": "Share of participants",
}
CLAIMS = Table(
    "claims",
    "Our value for each claim, under its key in the paper's published.csv",
    "key",
    {"key": text("Key"), "value": "Value", "low": "95% from", "high": "to"},
)

BETWEEN, WITHIN, UNKNOWN = "between", "within", "unknown"
WHOLE_GROUP = "whole group"  # the participant of a group that is fitted as one
GROUPS = Table(
    "groups",
    "Each group's level of each factor, and whether that varies `between` or `within` people",
    "group factor",
    {"factor": text("Factor"), "level": text("Level"), "varies": text("Varies")},
)
PEOPLE = Table(
    "people",
    "Who is who: rows with one `person` are one person. A `cohort` shares its levels of the "
    "factors that vary between people. A group that is fitted as one has several `individuals`, "
    "and `fewest` of them in its smallest condition",
    "group participant",
    {"person": "Person", "cohort": "Cohort", "individuals": "Individuals", "fewest": "Fewest"},
)
COVARIATES = Table(
    "covariates",
    "Each person's mean of each covariate",
    "person covariate",
    {"person": "Person", "covariate": text("Covariate"), "value": "Value"},
)
ESTIMATES = Table(
    "estimates",
    "Each participant's measures, on which groups are compared. `condition` is `all` for a "
    "measure that belongs to none",
    "group participant condition measure",
    {
        "measure": text("Measure"),
        "value": "Value",
        "se": "SE",
        "otherwise": "Value, with a shortfall read the other way",
    },
)
