"""Yudice (2022) as a whole: what its designs can tell apart, and its claims."""
