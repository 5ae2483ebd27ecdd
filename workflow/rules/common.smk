"""Check the config and the results' folders before any job, and define what all rules share.

What a step reads, writes and needs is declared once, in its kind's `kind.py` or its paper's
`paper.py`. These functions hand that to its rule.
"""

import atexit
import os
import shlex
import subprocess
import sys
from contextlib import chdir, contextmanager, suppress
from pathlib import Path

from bayesnav.core.errors import InputError
from bayesnav.pipeline import closing, safety
from bayesnav.pipeline.graph import Graph
from bayesnav.pipeline.rules import Rules
from bayesnav.pipeline.settled import VARIABLE, is_cluster_job, settled_study

# Not `script:`, which breaks when the interpreter's path holds a space.
RUN = (subprocess.list2cmdline if os.name == "nt" else shlex.join)(closing.RUNNER)
RUN = RUN.replace("{", "{{").replace("}", "}}") + " {input.job} {threads}"


@contextmanager
def in_plain_words():
    """Snakemake would put the lines of its own files around the message."""
    try:
        yield
    except InputError as error:
        print(f"\n{error}", file=sys.stderr)
        raise SystemExit(1) from None


with in_plain_words():
    in_charge, given = not is_cluster_job(), workflow.config_settings
    study = settled_study(given.configfiles, given.replace_workflow_config, given.config)
    graph = Graph(study, may_download=lambda: workflow.execution_settings and not workflow.dryrun)
    if in_charge:
        safety.refuse_to_harm(graph)
        safety.refuse_leftovers(graph, sys.argv[1:])
declared, asked, failures = Rules(graph), {}, []
writes, log_of, needs = declared.outputs, declared.log, declared.resources


envvars:
    VARIABLE,


def reads(rule):
    """A job's data, and the file that describes it, whose date matters only if it is due."""

    def inputs(wildcards):
        with in_plain_words():
            task = declared.task(rule, dict(wildcards))
            job = task.job_file().as_posix()
        asked[task] = None
        data = [path.as_posix() for path in task.needs.inputs]
        return {"job": ancient(job) if task.is_current else job, "data": data}

    return unpack(inputs)


def share_of_cores(_):
    """For a job that can use several. Where many entries are due, each gets one."""
    if not in_charge or not workflow.local_exec:
        return 1
    due = {task.folder for task in asked if task.script == "draw" and not task.is_current}
    return min(max(workflow.cores // max(len(due), 1), 1), 8)


def all_but_one_core(wildcards):
    """That one is for the entry's small jobs."""
    return max(share_of_cores(wildcards) - 1, 1)


def everything(_):
    return [path.as_posix() for path in graph.everything()]


def images_mb(copies):
    return lambda wildcards: 1000 * copies * study.rooms[wildcards.dataset].gigabytes


def shown(outputs, category):
    """For `snakemake --report`."""
    if outputs[0].endswith("figures"):
        return report(directory(outputs[0]), patterns=["{figure}.png"], category=category)
    return [report(outputs[0], category=category), *outputs[1:]]


onstart:
    if in_charge:
        safety.prepare_folders(graph)


onsuccess:
    closing.stop_timers()


onerror:
    closing.stop_timers()
    failures.append(True)
    with suppress(OSError):  # as on a full disk
        closing.index_what_succeeded(graph, asked)


@atexit.register  # unlike `onsuccess`, this also speaks when there was nothing to do
def say_last_words(folder=Path.cwd()):
    if in_charge:
        with chdir(folder):  # Snakemake has left it by now
            for line in closing.last_words(graph, asked, bool(failures)):
                print(line, file=sys.stderr)
