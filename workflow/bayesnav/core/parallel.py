"""Share a job's participants, runs or figures among the cores that Snakemake gave it."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextvars import ContextVar
from logging.handlers import BufferingHandler
from typing import Any

from bayesnav.core.progress import progress

CORES = "BAYESNAV_CORES"  # in the environment, where only a job of the workflow has it
_WORK: ContextVar[Callable[[int], Any]] = ContextVar("work")


def _start(work: Callable[[int], Any]) -> None:
    def end_with_the_job() -> None:
        if job := multiprocessing.parent_process():
            job.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the job answers Ctrl-C
    os.environ[CORES] = "1"
    _WORK.set(work)
    threading.Thread(target=end_with_the_job, daemon=True).start()


def _with_messages(place: int) -> tuple[Any, list[tuple[int, str]]]:
    logging.root.handlers = [kept := BufferingHandler(sys.maxsize)]
    return _WORK.get()(place), [(record.levelno, record.getMessage()) for record in kept.buffer]


def _forked[Item, Result](
    function: Callable[[Item], Result], items: list[Item], cores: int
) -> Iterator[Result]:
    """The first item is done here, so that all forks inherit what it loaded or compiled."""
    yield function(items[0])
    fork, work = multiprocessing.get_context("fork"), lambda place: function(items[place])
    pool = ProcessPoolExecutor(cores, fork, _start, (work,))
    try:
        for result, messages in pool.map(_with_messages, range(1, len(items))):
            for level, message in messages:
                logging.log(level, "%s", message)
            yield result
    except BrokenProcessPool:
        raise MemoryError("A process was killed, perhaps for want of memory") from None
    except BaseException:
        pool.kill_workers()  # or a fault or Ctrl-C would wait for the items in hand
        raise
    finally:
        pool.shutdown()


def side_by_side[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], unit: str, most: int = sys.maxsize
) -> list[Result]:
    """`map`, with a progress bar and `most` calls at a time. The function must change nothing that
    another call sees, such as a shared random generator. Only Linux forks safely, so elsewhere one
    core does all.
    """
    items, results = list(items), []
    given = int(os.environ.get(CORES, 1)) if sys.platform == "linux" else 1
    cores = min(given, most, len(items) - 1)
    with progress(len(items), unit) as bar:
        for result in _forked(function, items, cores) if cores > 1 else map(function, items):
            results.append(result)
            bar.update()
    return results
