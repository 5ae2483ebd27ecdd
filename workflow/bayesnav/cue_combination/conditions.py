"""The four conditions, their places in arrays, and the choices of divisor for their variances."""

from typing import Literal

CONDITIONS = ("cue_a", "cue_b", "combined", "conflict")
CUE_A, CUE_B, COMBINED, CONFLICT = range(4)
Divisor = Literal["n - pools", "n - 1"]
