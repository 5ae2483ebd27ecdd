"""Compile a trial-by-trial loop with numba, and keep the machine code between runs."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[1]


@cache
def _digest() -> str:
    """Numba notices an edit only in a function's own file, and would keep running an old copy of
    any function that it calls. So the cache is named after all compiled code together.
    """
    sources = (path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    code = [Path(__file__).read_bytes(), *(own for own in sources if b"\n@compiled" in own)]
    return hashlib.sha256(b"".join(code)).hexdigest()


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def cache_folder(package: Path = PACKAGE) -> Path:
    """Under NUMBA_CACHE_DIR; or in the package; or, if that is read-only, in the user's cache."""
    name = f"numba-{_digest()[:16]}"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen) / name
    if _is_writable(beside := package / "__pycache__" / name):
        return beside
    user = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(user) if user else Path.home() / ".cache") / "bayesnav" / name


_cache = cache(cache_folder)


class compiled:
    """Numba is slow to import, so that waits for the first call, which most jobs never make."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        update_wrapper(self, function)
        self._function = function
        # Unless these are stated, they are those of whichever caller is compiled first.
        self._options: dict[str, Any] = {"fastmath": False, "forceinline": False} | options

    @cached_property
    def _machine_code(self) -> Callable[..., Any]:
        import numba
        from numba.extending import typeof_impl

        # So that one compiled function can call another.
        typeof_impl.register(compiled, lambda own, _: numba.typeof(own._machine_code))
        settings = vars(numba.config)
        usual, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(_cache())
        try:
            return numba.njit(cache=True, error_model="numpy", **self._options)(self._function)
        finally:
            settings["CACHE_DIR"] = usual

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._machine_code(*arguments, **named)


def compiled_in_lanes(function: Callable[..., Any]) -> Callable[..., Any]:
    """For loops that the processor can run several turns of at once. They must hold no NaN, and
    call only functions of this kind in a turn. Sums may differ in their last digits by machine.
    """
    return compiled(function, forceinline=True, fastmath={"contract", "reassoc", "nsz", "nnan"})
