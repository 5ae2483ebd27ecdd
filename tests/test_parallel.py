"""Work on several cores, in a process of its own, as pytest's has threads."""

import signal
import subprocess
import sys

import pytest
from helpers import snakemake, write_config

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
START = """
import logging, os, signal, time
from bayesnav.core.errors import InputError
from bayesnav.core.parallel import CORES, side_by_side
os.environ[CORES] = "3"
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may have turned it off
"""


def run(code):
    command = [sys.executable, "-c", START + code]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_results_and_warnings_come_back_in_order_from_other_processes():
    done = run("""
def work(n):
    time.sleep(0.05 * (n == 1))
    logging.warning("item %d", n)
    return n * n, os.getpid()
squares, processes = zip(*side_by_side(work, range(5), "items"))
print(squares, len(set(processes)) > 1)
""")
    assert done.stdout == "(0, 1, 4, 9, 16) True\n"
    assert done.stderr.splitlines() == [f"WARNING:root:item {n}" for n in range(5)]


@pytest.mark.parametrize(
    ("fault", "message"),
    [("raise InputError('no good')", "InputError: no good"), ("os.abort()", "was killed")],
)
def test_a_fault_in_another_process_ends_the_job(fault, message):
    done = run(f"def work(n):\n  if n == 2: {fault}\nside_by_side(work, range(5), 'items')")
    assert message in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_no_process_outlives_a_stopped_job(name):
    work = "lambda n: n and (os.write(1, b'%d\\n' % os.getpid()), time.sleep(60))"
    command = [sys.executable, "-c", f"{START}side_by_side({work}, range(4), 'items')"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as job:
        assert len({job.stdout.readline() for _ in range(3)}) == 3
        job.send_signal(signal.Signals[name])
        job.communicate(timeout=20)  # the pipe closes only with the last of them


def test_no_result_depends_on_the_number_of_cores(tmp_path):
    simulate = {"participants": 4, "repeats": 3}
    for cores in "13":
        (tmp_path / cores).mkdir()
        write_config(
            tmp_path / cores,
            datasets={
                "lab": {
                    "kind": "causal_inference",
                    "simulate": simulate,
                    "models": ["matching", "fusion"],
                }
            },
        )
        snakemake(tmp_path / cores, cores=cores)
    files = [
        {
            path.name: path.read_bytes()
            for path in study.glob("results/lab/**/*")
            if path.suffix in (".csv", ".png", ".pdf", ".svg")
        }
        for study in (tmp_path / "1", tmp_path / "3")
    ]
    assert len(files[0]) > 20
    assert files[0] == files[1]


def test_no_more_run_at_once_than_memory_allows():
    done = run("""
def work(_):
    time.sleep(0.05)
    return os.getpid()
print([len(set(side_by_side(work, range(9), "items", most)) - {os.getpid()}) for most in (1, 2)])
""")
    assert done.stdout == "[0, 2]\n"
