"""The look of figures and pages, and the scorecard."""
