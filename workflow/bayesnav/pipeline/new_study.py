"""Make a small study of one's own."""

import json
import os
import shlex
import subprocess
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from bayesnav.core.arrays import generator
from bayesnav.core.declarations import PACKAGE
from bayesnav.core.errors import InputError
from bayesnav.cue_combination.settings import Simulation
from bayesnav.cue_combination.simulate import simulate_trials
from bayesnav.pipeline.code import WORKFLOW

COLUMNS = ["condition", "target_x", "target_y", "response_x", "response_y"]


def _contents(folder: Path, prefix: str = "") -> dict[str, bytes]:
    files = filter(Path.is_file, sorted(folder.rglob("*")))
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _requirements() -> dict[str, bytes]:
    """What lets another machine, such as CI's, install this same bayesnav."""
    installed = distribution("bayesnav")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    files, url = {}, origin.get("url", "")
    line = f"bayesnav @ {url}" if url else f"bayesnav=={installed.version}"
    if vcs := origin.get("vcs_info"):
        line = f"bayesnav @ {vcs['vcs']}+{url}@{vcs['commit_id']}"
    elif url.startswith("file:") and (wheel := Path(url2pathname(urlparse(url).path))).is_file():
        files[line := f"./vendor/{wheel.name}"] = wheel.read_bytes()
    return files | {"requirements.txt": f"{line}\n".encode()}


def init(folder: Path) -> str:
    files = _contents(PACKAGE / "template") | _contents(WORKFLOW / "profiles", "profiles/")
    files |= _requirements()
    example = simulate_trials(Simulation(participants=12, r=0.4), None, generator(1))
    for participant, trials in example.groupby("participant"):
        files[f"data/{participant}.csv"] = trials[COLUMNS].round(3).to_csv(index=False).encode()

    missing = {folder / name: content for name, content in files.items()}
    taken = [path for path in missing if path.is_symlink() or path.exists()]
    if different := [p for p in taken if not p.is_file() or p.read_bytes() != missing[p]]:
        raise InputError(
            f"{different[0]} exists already, so nothing was written. Choose a new folder."
        )
    for path in missing.keys() - taken:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(missing[path])
    quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
    local = b"file:" in files["requirements.txt"]
    return (
        "Made a study with simulated example data. Run it with:\n\n  cd "
        f"{quoted([str(folder)])}\n"
        "  snakemake --cores 8\n\nThen open results/index.html."
    ) + " For CI, put a git URL of bayesnav in requirements.txt." * local
