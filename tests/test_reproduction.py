"""The shipped study on real trials, against published and independent values."""

import json
import re

import numpy as np
import pandas as pd
import pytest
import yaml
from helpers import (
    ROOT,
    SHARED,
    cue_weights,
    expected_table,
    needs_shared,
    read_with,
    snakemake,
    write_config,
)

from bayesnav.api import analyse
from bayesnav.config import load_study
from bayesnav.core.tables import read_table
from bayesnav.cue_combination.trials import read_trials
from bayesnav.manual.__main__ import renewed
from bayesnav.reports.folder import Folder
from bayesnav.reports.wording import ends

pytestmark = needs_shared

# n, r, and the three Bayes factors of Tables 3 and 4, from an implementation outside this project
INDEPENDENT = {
    ("exp1a", "one_landmark"): (18, 0.6268, 1.32e-4, 5.562, 1.917),
    ("exp1a", "three_landmarks"): (17, 0.3771, 2.68e-3, 3.645, 0.0991),
    ("exp1b", "rotation"): (18, 0.2035, 1.37, 4.221, 0.5812),
    ("exp1b", "no_rotation"): (18, 0.3985, 0.0879, 5.464, 0.3048),
    ("exp4", "day_1"): (24, 0.5857, 5.25e-4, 6.338, 1.406),
    ("exp4", "day_2"): (24, 0.3741, 0.0161, 5.006, 0.3269),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    config = yaml.safe_load((ROOT / "config.yaml").read_bytes())
    # These are slow, and have tests of their own.
    del config["rooms"], config["datasets"]["liu2026"], config["datasets"]["acerbi2018"]
    write_config(folder, **config | {"download": False, "data_mirrors": [str(SHARED / "data")]})
    targets = ["results/scorecard.csv"]
    assert "Warning" not in snakemake(folder, *targets)
    return folder / "results"


@pytest.mark.parametrize(("experiment", "group"), INDEPENDENT)
def test_each_group_agrees_with_the_independent_values(results, experiment, group):
    fit, models = (
        read_table(results / f"chen2017_{experiment}/{table}.csv").set_index("group").loc[group]
        for table in ("weighted_loss", "variance_models")
    )
    n, r, *factors = INDEPENDENT[experiment, group]
    assert (fit.n, round(fit.r, 4)) == (n, r)
    ours = [fit.bf_standard, models.bf_data_vs_average, models.bf_standard_vs_average]
    assert ours == pytest.approx(factors, rel=4e-3)  # some are given to three digits


def test_the_pooled_comparisons_agree_with_the_independent_values(results):
    paper = results / "papers/mcnamara_chen_2022"
    models = read_table(paper / "pooled_models.csv").set_index("model")
    assert [f"{bf:.1e}" for bf in models.bf_vs_average[["standard", "mixture"]]] == [
        "4.8e-02",
        "1.6e-05",
    ]
    assert models.r_squared[["average", "mixture"]].round(3).tolist() == [0.993, 0.923]
    line = read_table(paper / "pooled_regressions.csv").set_index("method").loc["orthogonal"]
    assert (line.n, round(line.intercept, 3), round(line.slope, 3)) == (60, 0.171, 0.713)


def test_the_scorecard_has_experiment_1a_to_the_printed_digits_and_owns_up_to_the_rest(results):
    scorecard = pd.read_csv(results / "scorecard.csv").query("paper.str.startswith('McNamara')")
    assert scorecard[scorecard.claim.str.contains("Exp. 1a")].status.tolist() == ["reproduced"] * 8
    assert (
        scorecard[scorecard.claim.str.contains("Exp. 1b|Exp. 4")].status.tolist()
        == ["differs"] * 16
    )


def test_the_published_test_would_favour_loss_for_optimal_navigators_in_every_group(results):
    checks = pd.concat(map(read_table, results.glob("chen2017_*/design_check.csv")))
    assert len(checks) == 8
    assert checks.published_false_positives.min() > 0.85
    assert checks.calibrated_false_positives.max() <= 0.075


def test_the_28_real_magnitude_fits_agree_with_the_independent_ones(results):
    expected = read_table(expected_table("glasauer2021_fits"))
    fits = read_table(results / "glasauer2021/magnitude_fits.csv")
    both = expected.merge(fits, on=["participant", "condition"], suffixes=("", "_ours"))
    assert len(both) == 28
    assert both.n.tolist() == both.n_valid.tolist()
    assert (both.rmse_ours <= both.rmse + 5e-7).all()  # given to six decimals
    assert (1 / both.noise_ratio).tolist() == pytest.approx(both.q_over_r.tolist(), rel=0.01)


def test_the_randomized_fits_predict_the_independent_slopes(results):
    slopes = 1 - read_table(results / "glasauer2021/magnitude_transfer.csv").groupby(
        "condition"
    ).mean(numeric_only=True)
    assert slopes.centralising_bias.round(3).tolist() == [0.905, 0.544]
    assert slopes.centralising_bias_predicted.round(3).tolist() == [0.988, 0.584]


def test_the_real_triangles_have_their_known_errors_and_a_constant_homing_leg(results):
    trials = Folder(results / "harootonian2020")["trials"]
    assert (len(trials), set(trials.excluded)) == (581, {""})
    assert trials.homing_distance.tolist() == pytest.approx([10] * 581)
    directions = np.exp(1j * np.radians(trials.direction_error)).groupby(trials.participant).sum()
    assert round(np.angle(directions, deg=True).mean(), 1) == 34.7
    fits = read_table(results / "harootonian2020/triangle_fits.csv").query("model == 'egocentric'")
    assert set(fits.noise_ratio_distance_flag) == {"not identified"}


def test_every_claim_is_run_and_no_simulation_reproduces_one(results):
    scorecard = pd.read_csv(results / "scorecard.csv")
    scorecard = scorecard.query(
        "paper != 'Kang et al.' and not claim.str.contains('not available')"
    )
    assert "not run" not in set(scorecard.status)
    assert ((scorecard.basis == "simulated") == (scorecard.status == "illustrated")).all()


def test_every_line_of_experiment_1b_is_accounted_for(results):
    trials = Folder(results / "chen2017_exp1b")["trials"].drop_duplicates(["file", "line"])
    assert len(trials) == 18 * 70 + 4
    ragged = trials[trials.excluded.str.startswith("ragged")]
    assert (set(ragged.file), list(ragged.line)) == ({"chen2017/exp1b/s11.dat"}, [36, 37, 38, 39])


def test_every_participant_of_experiment_1a_agrees_with_the_independent_values():
    settings = load_study([ROOT / "config.yaml"]).datasets["chen2017_exp1a"]
    settings = settings.model_copy(update={"exclude": []})
    files = {name: SHARED / "data" / name for name in settings.source.selected}
    ours = cue_weights(read_with(read_trials, files, settings, "exp1a"), settings)
    expected = read_table(expected_table("chen2017_exp1a_participants"))
    pd.testing.assert_frame_equal(ours[expected.columns], expected, atol=6e-6, rtol=0)


def test_every_table_of_format_version_1_keeps_its_columns(results):
    promised = json.loads((ROOT / "tests/version_1/columns.json").read_bytes())
    for table, columns in promised.items():
        assert set(columns.split()) <= set(pd.read_csv(results / table)), table


@pytest.mark.parametrize(
    ("experiment", "measure", "expected"),
    [
        ("exp1a", "sd_cue_a", (-0.467, -0.654, -0.280)),
        ("exp1a", "weight_optimal", (0.238, 0.147, 0.330)),
        ("exp1b", "sd_cue_b", (0.606, 0.389, 0.823)),
        ("exp2", "weight_empirical", (0.128, 0.024, 0.232)),
    ],
)
def test_contrasts_agree_with_the_independent_values(results, experiment, measure, expected):
    row = Folder(results / f"chen2017_{experiment}")["contrasts"].set_index("measure").loc[measure]
    found = row[["difference", "difference_low", "difference_high"]].tolist()
    assert found == pytest.approx(expected, abs=6e-4)


def test_the_three_experiments_together_agree_with_the_independent_values(results):
    """Those weights do not allow for walking short."""
    answers = Folder(results / "papers/mcnamara_chen_2022")["pooled_answers"]
    rows = answers.query("group == 'reanalysed'").set_index("question")[:3]
    assert rows.answer.tolist() == ["yes", "yes", "no"]
    found = rows[["estimate", "estimate_low", "estimate_high"]].to_numpy()
    expected = [[0.82, 0.77, 0.87], [1.00, 0.94, 1.06], [0.22, 0.13, 0.31]]
    assert (np.abs(found - expected) < [[0.02], [0.02], [0.06]]).all()


def test_the_weight_of_a_glimpse_falls_with_its_offset():
    config = yaml.safe_load((ROOT / "config.yaml").read_bytes())["datasets"]["harootonian2022"]
    del config["source"]
    results = analyse(**config, path=str(SHARED / "data/harootonian2022/data.csv"))
    weights = results["weight_by_size"].weight_signed.tolist()
    assert weights == pytest.approx([0.47, 0.21, 0.07, 0.03], abs=0.04)


@pytest.mark.parametrize(
    ("page", "part"),
    [
        ("answers", "pooled_answers"),
        ("calibration", "six_groups"),
        ("decision-theory", "covariances"),
    ],
)
def test_the_manuals_tables_are_todays(results, page, part):
    empty = f"<!-- generated by findings:{part} -->\n\n\n\n<!-- end -->"
    assert renewed(empty, results) in (ROOT / f"docs/{page}.md").read_text("utf-8")


def test_the_readmes_figures_are_todays(results):
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    answers = Folder(results / "papers/mcnamara_chen_2022")["pooled_answers"]
    answers = answers.set_index(["group", "question"])
    quoted = [
        ("all", "combined"),
        ("all", "optimal_weight"),
        ("all", "pull"),
        ("reanalysed", "pull"),
    ]
    figures = re.findall(r"\b\d\.\d\d\b", readme.partition("100 people")[2].partition("##")[0])
    assert figures == [end for key in quoted for end in ends(answers.loc[key], "estimate", 2)]
    checks = pd.concat(map(read_table, results.glob("chen2017_*/design_check.csv")))
    assert f"at least {int(10 * checks.published_false_positives.min())}0% of simulated" in readme
    rooms = (ROOT / "docs/findings.md").read_text("utf-8").partition("### Kang")[2]
    statuses = re.findall(r"\| computed \| (\w+)", rooms)
    assert f"{statuses.count('reproduced')} of {len(statuses)} claims appear" in readme
