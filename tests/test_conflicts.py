"""Several conflicts, directions, strategies, a stated prior and full covariances."""

import numpy as np
import pytest
from helpers import RAW, cue_weights, dataset, ingest, simulated
from scipy import stats

from bayesnav.core.arrays import generator
from bayesnav.core.circular import wrap
from bayesnav.core.errors import InputError
from bayesnav.core.fusion import fuse_vectors
from bayesnav.core.models import labels
from bayesnav.cue_combination import models
from bayesnav.cue_combination.calibration.conclusions import calibrate
from bayesnav.cue_combination.frames import in_target_frame
from bayesnav.cue_combination.screening import screen
from bayesnav.cue_combination.simulate import simulate_dataset
from bayesnav.cue_combination.strategies import MODELS, Navigator
from bayesnav.cue_combination.theory.conflicts import by_conflict, strategies
from bayesnav.cue_combination.theory.covariance import compare_covariances, response_model
from bayesnav.cue_combination.theory.losses import decisions
from bayesnav.cue_combination.theory.prior_use import compare_prior_use
from bayesnav.papers.mcnamara_chen_2022 import explanations

LINE = ["participant", "condition", "target", "response", "conflict_size"]


def cohort(seed=0, **settings):
    settings = dataset(path=None, **settings)
    return screen(simulate_dataset(settings, generator(seed)), settings), settings


@pytest.mark.parametrize("conflict", [{"rotation": [-15, 15]}, {"shift": [-0.6, -0.3, 0.3, 0.6]}])
def test_conflicts_of_several_sizes_and_sides_give_the_true_r_and_sd(conflict):
    trials, settings = cohort(
        conflict=conflict,
        simulate={"participants": 60, "trials": 60, "r": 0.4, "pools": 2, "bias": 0.2},
    )
    fit, weights = calibrate(trials).iloc[0], cue_weights(trials, settings)
    assert fit.r_low < 0.4 < fit.r_high < fit.r_low + 0.4
    assert fit.verdict == "pull"
    assert (weights.sd_conflict / weights.sd_combined).mean() == pytest.approx(1, abs=0.03)


def test_optimal_navigators_with_two_sided_conflicts_are_rarely_called_pulled():
    settings = {
        "conflict": {"shift": [-0.6, 0.3, 0.6]},
        "simulate": {"participants": 20, "trials": 10},
    }
    verdicts = [calibrate(cohort(seed, **settings)[0]).verdict[0] for seed in range(60)]
    assert verdicts.count("pull") <= 6
    assert verdicts.count("poor fit") <= 3


def test_sizes_may_come_from_a_column_or_from_the_conditions(tmp_path):
    trials = cohort(conflict={"shift": [-1, 2]}, simulate={"participants": 2, "trials": 4})[0]
    table, both = (
        trials[LINE].rename(columns={"conflict_size": "Gap"}),
        trials.condition.isin(["combined", "conflict"]),
    )
    named = table.assign(
        condition=table.condition.mask(table.Gap != 0, table.Gap.map({-1: "Left", 2: "right"}))
    )
    for file, settings in [
        (table, {"conflict": {"shift": "gap"}}),
        (
            table.assign(condition=table.condition.mask(both, "combined")),
            {"conflict": {"shift": "gap"}},
        ),
        (
            table.assign(condition=table.condition.mask(both, "conflict")),
            {"conflict": {"shift": "gap"}},
        ),
        (named, {"conflict": {"shift": {"left": -1, "right": 2}}}),
    ]:
        read = ingest(tmp_path, file, **settings)
        assert read.conflict_along.tolist() == trials.conflict_along.tolist()
        assert read.condition.tolist() == trials.condition.tolist()
    with pytest.raises(InputError, match="this combined trial has a conflict"):
        ingest(tmp_path, table.assign(Gap=2), conflict={"shift": "gap"})
    with pytest.raises(InputError, match="this conflict trial has no size"):
        ingest(tmp_path, table, conflict={"shift": {"left": 1}})


def test_turning_every_direction_changes_no_result(tmp_path):
    settings = explanations.zhao_warren(["fusion"], participants=3)
    table, results = simulate_dataset(settings, generator(0))[LINE], []
    for turn in (0, 178, 357):
        turned = table.assign(
            target=(table.target + turn) % 360, response=wrap(table.response + turn)
        )
        trials = screen(
            ingest(tmp_path, turned, conflict={"shift": "conflict_size"}, circular=True), settings
        )
        results.append(np.append(cue_weights(trials).sd_conflict, by_conflict(trials, settings).sd))
    assert results[1] == pytest.approx(results[0])
    assert results[2] == pytest.approx(results[0])
    errors = wrap(table.response - table.target)[
        (table.participant == "simulated_01") & (table.conflict_size == 135)
    ]
    row = (
        by_conflict(
            screen(
                in_target_frame(table.assign(group="all", pool="1"), None, True),
                dataset(drop_outliers=False),
            ),
            settings,
        )
        .query("conflict == 135")
        .iloc[0]
    )
    assert row["mean"] == pytest.approx(stats.circmean(errors, 180, -180))
    with pytest.raises(InputError, match=r"set datasets\.lab\.circular"):
        ingest(tmp_path, table, conflict={"shift": "conflict_size"})


@pytest.mark.parametrize("circular", [False, True])
@pytest.mark.parametrize("strategy", labels(MODELS))
def test_each_strategys_density_is_that_of_its_process(strategy, circular):
    navigator, x = (
        Navigator(strategy, 15, 30, circular, favours_a=not circular, switch=100),
        np.arange(-179.5, 180 + 200 * (not circular)),
    )
    navigator = navigator._replace(excess=navigator.sd_disparity / 2 / navigator.sd_fused)
    draws = navigator.respond(np.full(50_000, 110.0), generator(0))
    cdf = navigator.density(x, *navigator.mixture([110.0])).cumsum()
    assert (
        stats.kstest(
            wrap(draws) if circular else draws, lambda r: np.interp(r, x + 0.5, cdf)
        ).statistic
        < 0.01
    )


def test_strategies_are_recognised_and_the_prior_gives_fusions_sd_about_one_cue():
    responses = explanations.large_conflicts(0, participants=6)
    confusion = explanations.strategy_confusion(0, participants=6)
    assert confusion.query("chosen == generating").participants.mean() >= 0.7
    ours = explanations.our_values(responses, explanations.curves())
    assert ours["theory/prior_weight"].value == pytest.approx(1, abs=0.05)
    assert ours["theory/switch"].low > 0
    settings = explanations.zhao_warren(["prior"], trials=200)
    table = by_conflict(screen(simulate_dataset(settings, generator(0)), settings), settings)
    sds = table.groupby("conflict")[["sd", "sd_fused"]].mean()
    assert sds.sd.loc[15:].tolist() == pytest.approx([sds.sd_fused[0]] * 6, rel=0.06)


@pytest.mark.parametrize("strategy", ["alternation", "causal_inference"])
def test_a_switch_or_alternation_is_not_called_a_pull(strategy):
    settings = explanations.zhao_warren([strategy])
    assert (
        calibrate(screen(simulate_dataset(settings, generator(1)), settings)).verdict[0]
        == "poor fit"
    )


def test_one_small_conflict_gets_no_comparison_of_strategies_unless_asked():
    trials = screen(simulated(participants=2), dataset())
    assert strategies(trials, dataset()).empty
    assert len(strategies(trials, dataset(compare_strategies=True))) == 12


@pytest.mark.parametrize("everywhere", [False, True])
@pytest.mark.parametrize(("conflict", "mean"), [({"shift": 0.5}, 3), ({"rotation": -15}, (0, 3))])
@pytest.mark.parametrize("uses", [False, True])
def test_a_stated_prior_is_found_only_if_it_is_used(uses, conflict, mean, everywhere):
    prior = {"mean": mean, "sd": 0.5, "in_single_cue_trials": everywhere}
    trials, settings = cohort(
        conflict=conflict,
        prior=prior,
        simulate={"participants": 30, "trials": 60, "uses_prior": uses},
    )
    trials["pool"] = (trials.index % 3).astype(str)
    trials["error_along"] += 0.3 * (trials.index % 3)
    settings = dataset(conflict=conflict, prior={"mean": mean, "sd": 0.5})
    people, tests = compare_prior_use(trials, settings)
    true, false = ("using", "ignoring")[:: 1 if uses else -1]
    tests = tests.set_index(["family", "test"])
    assert abs(tests.estimate["weight", true]) < 0.04
    assert tests.p_value["weight", false] < 1e-6
    assert (people.sd_observed / people[f"sd_{true}"]).mean() == pytest.approx(1, abs=0.07)


def test_with_few_trials_the_predicted_sd_is_not_too_small():
    trials, settings = cohort(
        conflict={"shift": 1},
        cue_correlation=0,
        drop_outliers=False,
        simulate={"participants": 400, "trials": 6},
    )
    assert abs(compare_prior_use(trials, settings)[1].estimate[0]) < 0.04


def test_fusers_with_response_noise_are_not_said_to_use_one_cue():
    settings = explanations.zhao_warren(["fusion"], participants=10)
    trials = simulate_dataset(settings, generator(0))
    trials["error_along"] += generator(1).normal(0, 20, len(trials))
    evidence = strategies(screen(trials, settings), settings).groupby("model").log_evidence.sum()
    assert evidence.idxmax() in ("fusion", "fixed_weight")


def test_stated_losses_and_correlation_reach_the_tables():
    losses = {
        "cliff": {"multilinear": {"over": 3, "under": 1}},
        "typed": "3 * (action - theta) * (action > theta) + (theta - action) * (theta > action)",
    }
    trials, settings = cohort(
        conflict={"shift": 1}, losses=losses, cue_correlation=0.5, simulate={"participants": 3}
    )
    table = decisions(trials, settings)
    assert (table.bayes_action / table.sd_posterior).tolist() == pytest.approx(
        [stats.norm.ppf(0.25)] * 6, abs=0.005
    )
    weights = cue_weights(trials)
    a, b = weights.sd_cue_a, weights.sd_cue_b
    expected = (b**2 - a * b / 2) / (a**2 + b**2 - a * b)
    assert compare_prior_use(trials, settings)[0].weight_cue_a.tolist() == pytest.approx(
        expected.tolist()
    )


@pytest.mark.parametrize("model", ["round", "scalar", "full"])
def test_with_round_scatter_every_covariance_model_is_the_papers(model):
    weight, covariance = response_model(model, np.eye(2) * 0.1, np.eye(2) * 0.3, 0.4)
    assert weight == pytest.approx(np.eye(2) * models.bayes_action(0.75, 0.5, 0.4))
    assert np.trace(covariance) == pytest.approx(models.no_resampling_variance(0.2, 0.6, 0.4))


def test_held_out_likelihood_tells_full_covariance_fusion_from_a_scalar_weight(tmp_path):
    def tests(trials):
        return (
            compare_covariances(screen(trials, dataset()))[1]
            .query("family == 'squared loss'")
            .set_index("test")
        )

    trials = simulated(participants=60, trials=30, elongation_cue_a=0.2, elongation_cue_b=0.8)
    assert (
        tests(trials).estimate_high["full − scalar"]
        < 0
        < tests(trials).estimate_low["scalar − round"]
    )
    rng, shapes = generator(1), (np.diag([0.12, 0.03]), np.array([[0.08, 0.05], [0.05, 0.28]]))
    a, b = (rng.multivariate_normal([0, 0], shape, len(trials)) for shape in shapes)
    both = fuse_vectors(
        a + trials[["conflict_along", "conflict_across"]].to_numpy(), shapes[0], b, shapes[1]
    )[0]
    alone = [(trials.condition == cue).to_numpy()[:, None] for cue in ("cue_a", "cue_b")]
    trials[["response_x", "response_y"]] = trials[["target_x", "target_y"]] + np.select(
        alone, [a, b], both
    )
    assert tests(ingest(tmp_path, trials[RAW])).estimate_low["full − scalar"] > 0
