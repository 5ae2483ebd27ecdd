"""Tassinari, Hudson & Landy (2006): pointing with a prior."""
