"""The source files that a job runs. An edit to any of them reruns it."""

import ast
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from bayesnav.core.declarations import PACKAGE

_BUNDLED = PACKAGE.with_name("bayesnav_workflow")  # by an installed wheel
WORKFLOW = _BUNDLED if _BUNDLED.is_dir() else PACKAGE.parents[1]  # the Snakefile's folder
IMPORT = re.compile(
    r"^ *(from bayesnav\S* import (?:\([^)]*\)|(?:.*\\\n)*.+)|import bayesnav.+)", re.MULTILINE
)


def script(name: str) -> Path:
    return WORKFLOW / "workflow/scripts" / f"{name}.py"


def notebook(name: str) -> Path:
    return WORKFLOW / "notebooks" / f"{name}.ipynb"


def module(name: str) -> Path:
    """The file of `bayesnav.core.tables`, or of `bayesnav.core.tables:read_table`."""
    return PACKAGE.parent.joinpath(*name.partition(":")[0].split(".")).with_suffix(".py")


def _source(path: Path) -> str:
    if path.suffix == ".ipynb":
        cells = json.loads(path.read_bytes())["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return path.read_text(encoding="utf-8") if path.suffix == ".py" else ""


def _imported(source: str) -> Iterator[str]:
    """From the import statements alone, as parsing every file would hold up each start."""
    for found in IMPORT.finditer(source):
        node = ast.parse(found[1]).body[0]
        if isinstance(node, ast.ImportFrom):
            yield from (str(node.module), *(f"{node.module}.{name.name}" for name in node.names))
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


@cache
def imports(path: Path) -> list[Path]:
    names = _imported(_source(path))
    found = (module(name) for name in names if name.startswith("bayesnav."))
    return list(filter(Path.is_file, dict.fromkeys(found)))


def with_imports(*paths: Path) -> list[Path]:
    """These files, then every library module that they import, at any depth."""
    files = list(dict.fromkeys(paths))
    for path in files:
        files += [found for found in imports(path) if found not in files]
    return files
