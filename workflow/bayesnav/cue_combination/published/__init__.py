"""The analysis as McNamara & Chen published it: Tables 1, 3 and 4."""
