"""Run the job that a file describes: `python -m bayesnav.pipeline.run FILE [CORES]`.

Its receipt then says what it wrote, what it has to tell the user, or why it failed.
"""

import gc
import json
import logging
import os
import runpy
import shutil
import sys
import traceback
from contextlib import suppress
from logging.handlers import BufferingHandler
from pathlib import Path

from bayesnav.core.errors import InputError
from bayesnav.core.receipts import RECEIPTS, Receipt, digest
from bayesnav.pipeline.job import Job

# Jobs run side by side, and tables must not depend on the number of threads.
ENVIRONMENT = {"MPLBACKEND": "agg"} | {
    f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")
}


def _log_to(log: Path) -> list[logging.LogRecord]:
    """Gives the list in which warnings gather."""
    log.parent.mkdir(parents=True, exist_ok=True)
    warnings = BufferingHandler(sys.maxsize)
    warnings.setLevel(logging.WARNING)
    logging.basicConfig(
        level=logging.INFO,
        format=f"{log.parent.name}: %(message)s",
        handlers=[logging.FileHandler(log, "w", encoding="utf-8"), warnings],
    )
    logging.raiseExceptions = False  # a full disk must not bury the message in tracebacks
    for library in ("fontTools", "matplotlib"):
        logging.getLogger(library).setLevel(logging.ERROR)
    return warnings.buffer


def _run(script: str, job: Job) -> dict[str, str]:
    """Gives the hash of each file that the script drafted."""
    # Imports are most of a small job, and the libraries' own objects hold no garbage to search for.
    gc.disable()
    main = runpy.run_path(script)["main"]
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()
    shutil.rmtree(job.drafts, ignore_errors=True)  # of a job that was killed
    main(job)
    files = filter(Path.is_file, sorted(job.drafts.rglob("*")))
    return {path.relative_to(job.drafts).as_posix(): digest(path) for path in files}


def _in_words(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError | OSError):
        return f"{str(error) or 'Out of memory'}. Check the disk and the memory, then run again."
    return (
        f"{traceback.format_exc()}This is a fault in bayesnav, not in your data. Please report it."
    )


def main(file: Path, cores: str = "1") -> int:
    os.environ.update(ENVIRONMENT, BAYESNAV_CORES=cores)
    sys.dont_write_bytecode = False  # or every job would compile the package again
    order = json.loads(file.read_bytes())
    folder, name = Path(order["job"]["folder"]), order["receipt"]
    job = Job(**order["job"], drafts=folder / RECEIPTS / name)
    warnings = _log_to(Path(order["log"]))
    try:
        files = _run(order["script"], job)
        # The receipt comes first, so that no file of ours is ever found without one.
        told = [record.getMessage() for record in warnings]
        Receipt(order["key"], files, warnings=told).write(folder, name)
        for path in files:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (job.drafts / path).replace(folder / path)
    except Exception as error:
        logging.error("%s", message := _in_words(error))
        shutil.rmtree(job.drafts, ignore_errors=True)
        with suppress(OSError):
            Receipt.read(folder, name)._replace(key=order["key"], error=message).write(folder, name)
            return 1
        print(f"{job.name}: {message}", file=sys.stderr)  # the disk is too full for a receipt
        return 1
    shutil.rmtree(job.drafts, ignore_errors=True)
    logging.info("Done.")
    return 0


if __name__ == "__main__":
    status = main(Path(sys.argv[1]), *sys.argv[2:])
    sys.stdout.flush()
    # Every file is closed, and taking the libraries apart is a tenth of a small job.
    os._exit(status)
