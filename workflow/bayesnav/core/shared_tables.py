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
