"""Snakemake deletes a job's outputs before it runs. So a run first checks that they are ours."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from bayesnav.core.errors import InputError
from bayesnav.core.receipts import (
    RECEIPTS,
    Receipt,
    is_log,
    receipts,
    sha256,
    write_whole,
    written_in,
)
from bayesnav.pipeline.graph import Graph
from bayesnav.pipeline.study import FIGURES
from bayesnav.pipeline.tasks import RESULTS

# What Snakemake and file managers leave in a folder of figures.
NOBODYS = {".snakemake_timestamp", ".DS_Store", "Thumbs.db", "desktop.ini"}
MARKER = "OUTDATED.txt"
OUTDATED = (
    "These results are out of date. No entry of config.yaml stands behind this folder any more, "
    "so nothing updates it. It can be deleted."
)


def _files(output: Path) -> list[Path]:
    if output.name == FIGURES and output.is_dir() and not output.is_symlink():
        return [
            p
            for p in output.rglob("*")
            if p.name not in NOBODYS and (p.is_symlink() or not p.is_dir())
        ]
    return [output] if output.is_symlink() or output.exists() else []


def _foreign(graph: Graph) -> Iterator[Path]:
    ours = cache(written_in)
    for task in (task for task in graph.tasks if task.folder.is_relative_to(RESULTS)):
        for output in task.outputs:
            yield from (path for path in _files(output) if path not in ours(task.folder))
        yield from (log for log in _files(task.log) if log.is_symlink() or not is_log(log))


def refuse_to_harm(graph: Graph) -> None:
    for name in graph.origins.own:
        outputs = {
            path.resolve() for path, task in graph.makers.items() if task.folder == RESULTS / name
        }
        for path in graph.origins.required(name).values():
            if outputs & {path.resolve(), *path.resolve().parents}:
                raise InputError(
                    f"{path} is an input of {name}, and lies where its results go, so nothing was "
                    "run. Move it out of results/, and correct `path` in config.yaml."
                )
    if foreign := sorted(_foreign(graph)):
        listed = "".join(f"\n  {path}" for path in foreign[:10]) + "\n  …" * (len(foreign) > 10)
        raise InputError(
            "These files lie where results go, and bayesnav did not write them, or they have been "
            f"changed since:{listed}\nNothing was run. Move them elsewhere, or delete them."
        )


def refuse_leftovers(graph: Graph, targets: Iterable[str]) -> None:
    """Snakemake takes any existing file that no rule makes to be up to date."""
    results = RESULTS.resolve()
    for target in targets:
        path = Path(target)
        if len(target) > 250 or not path.exists() or results not in path.resolve().parents:
            continue
        path = RESULTS / path.resolve().relative_to(results)
        if path in graph.makers:
            continue
        if drawn := graph.makers.get(path.parent):
            if not drawn.is_current:
                raise InputError(f"{path} is out of date. Ask for {path.parent} to redraw it.")
        elif any(written_in(folder) & set(_files(path)) for folder in path.parents[:-1]):
            raise InputError(f"{path} is out of date, as no entry of config.yaml makes it now.")


def _mark(folder: Path) -> None:
    """With a file that says so, and a banner on the report."""
    report, ours = folder / "report.html", written_in(folder)
    marked = {MARKER: f"{OUTDATED}\n".encode()} if not _files(folder / MARKER) else {}
    if report in ours and OUTDATED.encode() not in (page := report.read_bytes()):
        banner = f'<body><p class="notice">{OUTDATED}</p>'.encode()
        marked[report.name] = page.replace(b"<body>", banner, 1)
    for name, receipt in receipts(folder).items():
        if report.name in receipt.files:  # so that it is made again if the entry comes back
            receipt._replace(key="").write(folder, name)
    known = Receipt.read(folder, "outdated").files
    Receipt("", known | {name: sha256(content) for name, content in marked.items()}).write(
        folder, "outdated"
    )
    for name, content in marked.items():
        write_whole(folder / name, content)


def prepare_folders(graph: Graph) -> None:
    """Give older results their receipts, and mark the folders that the config has dropped."""
    outdated = graph.outdated
    for folder in {task.folder for task in graph.tasks}.union(outdated):
        if (
            not any((folder / RECEIPTS).glob("*.json"))
            and (adopted := receipts(folder)["adopted"]).files
        ):
            adopted.write(folder, "adopted")
        if folder in outdated:
            _mark(folder)
        elif (folder / MARKER).exists() and folder / MARKER in written_in(folder):
            (folder / MARKER).unlink()
