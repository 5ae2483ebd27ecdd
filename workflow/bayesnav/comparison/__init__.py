"""Groups against each other, for every kind, from estimates.csv."""
