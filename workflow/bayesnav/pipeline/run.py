"""Run a rule's script. All goes to the log, and what needs a reader to the terminal too."""

import argparse
import gc
import json
import logging
import runpy
import sys
from pathlib import Path

from bayesnav.core.errors import InputError
from bayesnav.pipeline.job import Job


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("script")
    parser.add_argument("--input", nargs="*", type=Path, default=[])
    parser.add_argument("--output", nargs="+", type=Path, required=True)
    parser.add_argument("--params", nargs="?", type=json.loads, default={}, const={})
    parser.add_argument("--log", type=Path, required=True)
    return parser.parse_args()


def _log_to(log: Path) -> None:
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    logging.basicConfig(
        level=logging.INFO,
        format=f"{log.parent.name}: %(message)s",
        handlers=[logging.FileHandler(log, "w", encoding="utf-8"), terminal],
    )
    logging.raiseExceptions = False  # a full disk must not bury the message in tracebacks
    logging.getLogger("fontTools").setLevel(logging.ERROR)


def run(script: str, job: Job) -> None:
    # Imports are most of a small job, and the libraries' own objects hold no garbage to search for.
    gc.disable()
    main = runpy.run_path(script)["main"]
    gc.freeze()
    gc.enable()
    main(job)


if __name__ == "__main__":
    given = _arguments()
    _log_to(given.log)
    try:
        run(given.script, Job(given.input, given.output, given.params))
    except InputError as error:
        logging.error("%s", error)
    except (MemoryError, OSError) as error:
        cause = str(error) or "Out of memory"
        logging.error("%s. Check the disk and the memory, then run again.", cause)
    except Exception:
        logging.exception("This is a fault in bayesnav, not in your data. Please report it.")
    else:
        logging.info("Done.")
        sys.exit(0)
    sys.exit(1)
