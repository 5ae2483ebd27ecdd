"""Every other kind, from a lab's own small and uneven file through to its report."""

import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from helpers import assert_same_tables, snakemake, write_config

from bayesnav.api import analyse
from bayesnav.config import load_study

PROMISED = {
    "causal_inference": (
        "causal_inference",
        "group participant model log_likelihood p_common sd_cue_a sd_cue_b sd_prior",
    ),
    "magnitude": ("magnitude_fits", "group participant condition noise_ratio shift r2"),
    "triangle": ("triangle_fits", "group participant condition model positional_r2"),
    "pointing": ("aim", "group participant n_dots shift_observed shift_ideal efficiency"),
}


def files():
    """One participant forms a group alone, and lacks all but one condition or task."""
    sizes = {
        "causal_inference": {"participants": 3, "repeats": 2},
        "magnitude": {"participants": 4, "trials": 30},
        "triangle": {"participants": 4},
        "pointing": {
            "participants": 2,
            "blocks": 1,
            "trials": 8,
            "control_trials": 8,
            "n_dots": [1, 8],
        },
    }
    for kind, size in sizes.items():
        table = analyse(kind=kind, simulate=size)["trials"].drop(columns="simulated")
        alone, cases = (
            table.participant == "simulated_01",
            table.get("condition", table.get("task", table.get("report"))),
        )
        table["group"] = np.where(alone, "alone", "rest")
        yield kind, table[~alone | (cases == cases.iloc[0])]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    datasets = {kind: {"kind": kind, "path": f"{kind}.csv"} for kind in PROMISED}
    datasets["magnitude"]["fusion"] = {"unimodal": ["Visual", "vestibular"], "bimodal": "bimodal"}
    write_config(folder, datasets=datasets)
    for kind, table in files():
        table.to_csv(folder / f"{kind}.csv", index=False, sep=";", decimal=",")
    assert "Warning" not in snakemake(folder, *(f"results/{kind}/report.html" for kind in PROMISED))
    return folder / "results"


@pytest.mark.parametrize("kind", PROMISED)
def test_the_promised_table_and_a_clean_report_come_out(results, kind):
    table, columns = PROMISED[kind]
    assert set(pd.read_csv(results / kind / f"{table}.csv")[columns.split()].group) == {
        "alone",
        "rest",
    }
    html = BeautifulSoup(
        (results / kind / "report.html").read_text(encoding="utf-8"), "html.parser"
    )
    assert html.select("img")
    assert not html.select(".output_stderr")
    assert not re.search(r"\bnan\b", html.get_text(), re.IGNORECASE)


@pytest.mark.parametrize("kind", PROMISED)
def test_the_library_gives_the_workflows_tables(results, kind):
    settings = (
        load_study([results.parent / "config.yaml"]).datasets[kind].model_dump(exclude_unset=True)
    )
    assert_same_tables(
        analyse(**settings | {"path": str(results.parent / f"{kind}.csv")}, name=kind),
        results / kind,
    )
