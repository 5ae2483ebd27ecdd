"""Time two ways of doing one task, turn and turn about."""

import time
from collections.abc import Callable

Row = dict[str, str | float]


def _seconds(task: Callable[[], object]) -> float:
    start = time.perf_counter()
    task()
    return time.perf_counter() - start


def alone(task: str, size: str, ours: Callable[[], object], repeats: int = 3) -> Row:
    return {"task": task, "size": size, "seconds": min(_seconds(ours) for _ in range(repeats))}


def compare(
    task: str,
    size: str,
    ours: Callable[[], object],
    baseline: str,
    theirs: Callable[[], object],
    ours_does: int = 1,
    repeats: int = 3,
) -> Row:
    """The best time of each. One call of `ours` does the task `ours_does` times."""
    times = [(_seconds(ours) / ours_does, _seconds(theirs)) for _ in range(repeats)]
    seconds, baseline_seconds = map(min, zip(*times, strict=True))
    return {
        "task": task,
        "size": size,
        "seconds": seconds,
        "baseline": baseline,
        "baseline_seconds": baseline_seconds,
        "ratio": baseline_seconds / seconds,
    }
