"""Compile a trial-by-trial loop with numba, and keep the machine code between runs."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

PACKAGE = Path(__file__).parents[1]
# Numba notices an edit only in a function's own file, and would keep running an old copy of any
# function that it calls. So the cache is named after all compiled code together.
_SOURCES = [path.read_bytes() for path in sorted(PACKAGE.rglob("*.py"))]
_DIGEST = hashlib.sha256(b"".join(source for source in _SOURCES if b"\n@compiled" in source))


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def cache_folder(package: Path = PACKAGE) -> Path:
    """Under NUMBA_CACHE_DIR; or in the package; or, if that is read-only, in the user's cache."""
    name = f"numba-{_DIGEST.hexdigest()[:16]}"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen) / name
    if _is_writable(beside := package / "__pycache__" / name):
        return beside
    user = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(user) if user else Path.home() / ".cache") / "bayesnav" / name


CACHE = cache_folder()


def compiled(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    settings = vars(numba.config)
    usual, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(CACHE)
    try:
        return numba.njit(cache=True, error_model="numpy", **options)(function)
    finally:
        settings["CACHE_DIR"] = usual


def compiled_in_lanes(function: Callable[..., Any]) -> Callable[..., Any]:
    """For loops that the processor can run several turns of at once. They must hold no NaN, and
    call only functions of this kind. Sums may then differ in their last digits between machines.
    """
    return compiled(function, forceinline=True, fastmath={"contract", "reassoc", "nsz", "nnan"})
