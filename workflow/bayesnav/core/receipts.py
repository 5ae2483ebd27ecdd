"""Which files a study wrote. Each job leaves a receipt, and a file that matches one is ours.

Receipts lie beside the results, so they outlast `.snakemake/` and move with their folder.
"""

import hashlib
import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

RECEIPTS, STRAY = ".made", 3
# What format version 1, which had no receipts, wrote into a folder.
VERSION_1 = Path(__file__).with_name("version_1.txt")


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    """Nobody ever sees half of the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        (draft := Path(scratch, "draft")).write_bytes(content)
        draft.replace(path)


class Receipt(NamedTuple):
    key: str  # a hash of the data, settings and code that the files follow from
    files: dict[str, str]  # each one's SHA-256, by its path within the folder
    error: str = ""
    warnings: Sequence[str] = ()

    @classmethod
    def read(cls, folder: Path, name: str) -> Self:
        try:
            return cls(**json.loads((folder / RECEIPTS / f"{name}.json").read_bytes()))
        except OSError, ValueError, TypeError:
            return cls("", {})

    def write(self, folder: Path, name: str) -> None:
        write_whole(folder / RECEIPTS / f"{name}.json", json.dumps(self._asdict()).encode())


def receipts(folder: Path) -> dict[str, Receipt]:
    names = [path.stem for path in (folder / RECEIPTS).glob("*.json")]
    return {name: Receipt.read(folder, name) for name in names} or {"adopted": _adopted(folder)}


def _starts_like(path: Path, pattern: str) -> bool:
    return path.is_file() and bool(re.match(pattern.encode(), path.read_bytes(), re.DOTALL))


def is_log(path: Path) -> bool:
    """Every line of a job's log starts with the name of its folder."""
    return _starts_like(path, rf"$|{re.escape(path.parent.name)}: ")


def _unsigned(folder: Path) -> Iterator[str]:
    """The names of results that have no receipts, where the folder shows that we made it."""
    names = VERSION_1.read_text(encoding="utf-8").split()
    with suppress(OSError, ValueError, LookupError, TypeError):
        for figure in json.loads((folder / "figures/captions.json").read_bytes()):
            names += [f"figures/{figure['name']}.{form}" for form in ("png", "pdf")]
    logs = folder.parent.parent / "logs/papers"
    made_by_us = _starts_like(folder / "provenance.json", r'\{\s*"files": \{.*"seed": ') or (
        folder.parent.name == "papers"
        and (_starts_like(folder / "claims.csv", "key,value,") or any(map(is_log, logs.glob("*"))))
    )
    present = [name for name in names if (folder / name).is_file()]
    # Where a job failed, version 1 dated what was left to 1970, even a user's stray file.
    dated = [name for name in present if (folder / name).stat().st_mtime == 1]
    yield from present if made_by_us else dated if len(dated) > STRAY else []
    signatures = {
        "index.html": "<!doctype html>.*<h1>bayesnav results</h1>",
        "scorecard.csv": "paper,claim,published,ours,basis,status",
        "benchmark.csv": "task,size,seconds",
    }
    yield from (name for name, start in signatures.items() if _starts_like(folder / name, start))


def _adopted(folder: Path) -> Receipt:
    return Receipt("", {name: digest(folder / name) for name in _unsigned(folder)})


def written_in(folder: Path) -> set[Path]:
    """The files that we wrote there, and that nobody has changed since."""
    claims = {claim for receipt in receipts(folder).values() for claim in receipt.files.items()}
    paths = [(folder / name, expected) for name, expected in claims]
    return {
        path
        for path, expected in paths
        if path.is_file() and not path.is_symlink() and digest(path) == expected
    }


def among_results(files: Iterable[Path]) -> Iterator[Path]:
    """Those that are some study's results, and so no raw data."""
    known: dict[Path, set[Path]] = {}
    for file in files:
        path = file.resolve()
        for folder in path.parents[:3]:  # the deepest results are in tasks/TASK/
            if folder not in known:
                known[folder] = written_in(folder)
        is_ours = any(path in known[folder] for folder in path.parents[:3])
        if is_ours or (path.parents[1:2] and path.parents[1].name == "logs" and is_log(path)):
            yield file
