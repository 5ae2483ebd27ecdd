"""The source files that a job runs. As inputs of its rule, they make an edit rerun the job."""

import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_BUNDLED = PACKAGE.with_name("bayesnav_workflow")  # by an installed wheel
WORKFLOW = _BUNDLED if _BUNDLED.is_dir() else PACKAGE.parents[1]  # the Snakefile's folder
# A pattern, not a parser: it has to read notebooks too, and it runs at every start.
IMPORT = re.compile(r"from bayesnav([\w.]*) import (\([^)]*\)|[\w, ]+)")


@cache
def _imports(path: Path) -> list[Path]:
    found = []
    for module, names in IMPORT.findall(path.read_text(encoding="utf-8")):
        base = PACKAGE.joinpath(*module.split("."))
        found += [base.with_suffix(".py"), *(base / f"{n}.py" for n in re.findall(r"\w+", names))]
    return [path for path in found if path.is_file()]


def with_imports(*paths: Path) -> list[str]:
    """These scripts or notebooks, then every library module that they import, at any depth."""
    files = list(paths)
    for path in files:
        files += [module for module in dict.fromkeys(_imports(path)) if module not in files]
    return [str(path) for path in files]
