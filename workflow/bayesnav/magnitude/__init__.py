"""Reproducing magnitudes with a prior that learns: Yudice (2022), first manuscript."""
