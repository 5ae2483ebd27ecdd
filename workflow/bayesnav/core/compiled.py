"""Compile a trial-by-trial loop with numba, and keep the machine code between runs."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

PACKAGE = Path(__file__).parents[1]
# Numba notices an edit only in a function's own file, and would keep running an old copy of any
# function that it calls. So the cache is named after all compiled code together.
_SOURCES = [path.read_bytes() for path in sorted(PACKAGE.rglob("*.py"))]
_DIGEST = hashlib.sha256(b"".join(source for source in _SOURCES if b"\n@compiled" in source))
CACHE = PACKAGE / "__pycache__" / f"numba-{_DIGEST.hexdigest()[:16]}"


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    settings = vars(numba.config)
    usual, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(CACHE)
    try:
        return numba.njit(cache=True, error_model="numpy")(function)
    finally:
        settings["CACHE_DIR"] = usual
