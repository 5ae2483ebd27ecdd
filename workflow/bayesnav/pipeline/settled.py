"""The config, settled once for a whole run.

A cluster's job reads the Snakefile again, without all of the command line and perhaps after an
edit. So it gets the settings that the run began with, in a file that a variable names.
"""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from bayesnav.config import Study, load_study, read_config
from bayesnav.core.receipts import sha256, write_whole
from bayesnav.pipeline.tasks import SCRATCH

VARIABLE = "BAYESNAV_STUDY"
CONFIG = Path("config.yaml")


def is_cluster_job() -> bool:
    return Path(os.environ.get(VARIABLE, "")).is_file()


def settled_study(files: Sequence[Path], replace: bool, overrides: Mapping[str, Any]) -> Study:
    if is_cluster_job():
        return load_study(
            [], json.loads(Path(os.environ[VARIABLE]).read_bytes()) | {"download": False}
        )
    alone = replace or (files and not CONFIG.exists())
    settings = read_config([*([] if alone else [CONFIG]), *map(Path, files)], overrides)
    study, content = load_study([], settings), json.dumps(settings, default=str).encode()
    write_whole(path := SCRATCH / f"study-{sha256(content)[:24]}.json", content)
    os.environ[VARIABLE] = path.as_posix()
    return study
