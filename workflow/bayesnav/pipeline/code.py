"""The source files that a job runs. An edit to any of them reruns it."""

import ast
import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from bayesnav.core.declarations import PACKAGE

_BUNDLED = PACKAGE.with_name("bayesnav_workflow")  # by an installed wheel
WORKFLOW = _BUNDLED if _BUNDLED.is_dir() else PACKAGE.parents[1]  # the Snakefile's folder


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


def _imported(statements: Iterable[ast.AST]) -> Iterator[str]:
    for node in statements:
        if isinstance(node, ast.ImportFrom):
            yield from (str(node.module), *(f"{node.module}.{name.name}" for name in node.names))
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        for block in ("body", "orelse", "cases", "handlers"):
            yield from _imported(getattr(node, block, []))


@cache
def imports(path: Path) -> list[Path]:
    names = _imported(ast.parse(_source(path)).body)
    found = (module(name) for name in names if name.startswith("bayesnav."))
    return list(filter(Path.is_file, dict.fromkeys(found)))


def with_imports(*paths: Path) -> list[Path]:
    """These files, then every library module that they import, at any depth."""
    files = list(dict.fromkeys(paths))
    for path in files:
        files += [found for found in imports(path) if found not in files]
    return files
