"""The YAML files that come with the package."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def bundled(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)
