"""Pointing at a hidden target with a prior: Tassinari, Hudson & Landy (2006)."""
