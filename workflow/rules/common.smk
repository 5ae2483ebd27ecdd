"""Check the config before any job, and define what all rules share."""

import atexit
import json
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from bayesnav.config import load_study
from bayesnav.core.errors import InputError
from bayesnav.ingest.files import PublicData, match_files
from bayesnav.core.receipts import sha256
from bayesnav.pipeline.code import PACKAGE, WORKFLOW, with_imports
from bayesnav.pipeline.papers import PAPERS
from bayesnav.pipeline.steps import STEPS, tables_of

STYLESHEET = PACKAGE / "reports/page.css"
TABLES = {kind: ["trials", *tables_of(steps)] for kind, steps in STEPS.items()}  # for figures and reports
PYTHON = sys.executable
# Not `script:`, which breaks when the interpreter's path holds a space.
# -P keeps the study's own Python files from standing in for libraries of the same name.
RUN = (
    "{PYTHON:q} -P -m bayesnav.pipeline.run {input.code[0]:q} "
    "--input {input.data:q} --output {output:q} --params {params:q} --log {log:q}"
)

try:
    given = workflow.config_settings
    replaced = given.replace_workflow_config or given.configfiles and not Path("config.yaml").exists()
    study = load_study([*([] if replaced else [Path("config.yaml")]), *map(Path, given.configfiles)], given.config)
    tracks = {name: entry.track for name, entry in study.rooms.items() if entry.track}
    origins = study.datasets | tracks  # the entries that may read files
    own_files = {
        name: match_files(f"rooms.{name}.track" if name in tracks else f"datasets.{name}", origin.path or [])
        for name, origin in origins.items()
    }
except InputError as error:
    raise WorkflowError(str(error)) from None

KINDS = {name: dataset.kind for name, dataset in study.datasets.items()}
KINDS |= dict.fromkeys(study.rooms, "rooms") | dict.fromkeys(study.plans, "plan")
public = PublicData(study.data_mirrors, study.download)
unavailable = {}
SEED = lambda _: json.dumps({"seed": study.seed})


def needs(minutes=10, memory_mb=1500):
    """A job's resources on a cluster. They grow with its input, and double on each new attempt."""

    def scaled(base, per_mb):
        def amount(wildcards, input, attempt):
            return int((base(wildcards) if callable(base) else base) + per_mb * input.size_mb) * 2 ** (attempt - 1)

        return amount

    return {"mem_mb": scaled(memory_mb, 40), "runtime": scaled(minutes, minutes / 10)}


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def of_kind(kind):
    return one_of(name for name in KINDS if KINDS[name] == kind)


wildcard_constraints:
    dataset=one_of(KINDS),
    paper=one_of(PAPERS),


def code(script, *notebooks):
    """A rule's script, its notebook, and the library modules that they import."""
    return with_imports(WORKFLOW / "workflow/scripts" / f"{script}.py", *notebooks)


def tables(*names, folder="results/{dataset}"):
    return [f"{folder}/{name}" + ".csv" * ("." not in name) for name in names]


def from_dataset(*names):
    return ["results/{dataset}/provenance.json", *tables(*names)]


def results_of(datasets):
    return [pattern.format(dataset=name) for name in datasets for pattern in from_dataset(*TABLES[KINDS[name]])]


def notebook(name):
    return WORKFLOW / "notebooks" / f"{name}.ipynb"


def report_code(name):
    return [*code("render_report", notebook(name)), STYLESHEET]


def figure_folder(folder, category):
    return report(directory(f"{folder}/figures"), patterns=["{figure}.png"], category=category)


def report_files(folder, category):
    return [report(f"{folder}/report.html", category=category), f"{folder}/report.ipynb", f"{folder}/headline.html"]


@cache
def files_of(name):
    """An entry's files, or None. A download waits until a real run asks for them."""
    if name in study.plans and study.plans[name].pilot:
        return files_of(study.plans[name].pilot)
    if not (source := name in origins and origins[name].source):
        return own_files.get(name, [])
    files = public.files(source, dry_run=not workflow.execution_settings or workflow.dryrun)
    if files is None:
        unavailable.setdefault(source.url, []).append(name)
    return files


def raw_files(wildcards):
    if (files := files_of(wildcards.dataset)) is None:
        raise WorkflowError(f"The public data of {wildcards.dataset} could not be had.")
    return [str(path) for path in files]


def own_settings(wildcards):
    """Only this dataset's settings, so that editing another reruns nothing here."""
    name = wildcards.dataset
    settings = (study.datasets | study.rooms)[name].model_dump()
    # Dates alone would miss a data file that is replaced by an older one.
    contents = sha256("".join(sha256(path.read_bytes()) for path in own_files.get(name, [])).encode())
    return json.dumps({"name": name, "kind": KINDS[name], "seed": study.seed, "settings": settings, "contents": contents})


def available(*kinds):
    return [name for name in KINDS if KINDS[name] in kinds and files_of(name) is not None]


def left_out():
    """The sources that could not be had, under the names of the datasets and plans that need them."""
    sources = {}
    for names in unavailable.values():
        plans = [name for name, plan in study.plans.items() if plan.pilot in names]
        sources[", ".join(names + plans)] = origins[names[0]].source
    return sources


@atexit.register  # unlike `onsuccess`, this also speaks when there was nothing to do
def say_what_was_left_out():
    for names, source in left_out().items():
        print(f"\nLeft out: {names}.\nSource {source.name}: {public.cause(source)}.\n{public.cure(source)}", file=sys.stderr)
