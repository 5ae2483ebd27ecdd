"""A lab's trials in deformed rooms: their measures, the rivals, and the observer beside them."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import yaml
from helpers import ROOT, SHARED, needs_shared
from scipy.optimize import minimize_scalar

from bayesnav.api import compare_in_rooms
from bayesnav.config import load_study
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError
from bayesnav.core.likelihood import Fit
from bayesnav.core.statistics import Estimate
from bayesnav.pipeline.origins import Origins
from bayesnav.rooms.conditions import condition_by_room, observer_of
from bayesnav.rooms.people import fits
from bayesnav.rooms.people.measures import side_by_side
from bayesnav.rooms.people.models import Block, boundary_proximity
from bayesnav.rooms.people.surface import at_once
from bayesnav.rooms.people.trials import likely_mistakes, read_design
from bayesnav.rooms.settings import Experiment

WIDTHS = {"usual": 6, "narrow": 4, "wide": 9}
ROOMS = {
    "observer": "people",
    "shapes": {name: {"size": [width, 6]} for name, width in WIDTHS.items()},
    "familiar": "usual",
}
TARGETS = [(-1.5, -1), (1, 1.6), (1.7, -1.2), (-0.8, 1.3)]
WALLS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
RULES = {
    "fixed_ratio": lambda x, width, side: x * width / 6,
    "fixed_distance": lambda x, width, side: x + np.sign(x) * (width - 6) / 2,
    "tethering": lambda x, width, side: x + side * (width - 6) / 2 if side else x * width / 6,
}


def design(rule="fixed_ratio", people=6, noise=0.0, swaps=0.0):
    rng, rows = generator(0), []
    for person, room, target, (sx, sy) in product(range(people), WIDTHS, TARGETS, WALLS):
        x, y = TARGETS[rng.integers(4)] if rng.random() < swaps else target
        half = np.array([WIDTHS[room] / 2, 3])
        response = rng.normal([RULES[rule](x, WIDTHS[room], sx), y], noise).clip(-half, half)
        rows.append([person, room, *target, *(half - 0.4) * [sx, sy], *response])
    places = [f"{name}_{axis}" for name in ("target", "start", "response") for axis in "xy"]
    return pd.DataFrame(rows, columns=["participant", "room", *places])


def settings(folder, trials, **more):
    trials.to_csv(path := folder / "trials.csv", index=False)
    return ROOMS | {"design": {"path": str(path), "origin": "centre"}} | more


def read(folder, trials):
    experiment = Experiment(**settings(folder, trials))
    trials = read_design({"trials.csv": folder / "trials.csv"}, experiment, "lab")
    return experiment, trials.assign(person=trials.participant)


def measures(experiment, trials):
    return side_by_side(experiment, people=trials).set_index(["room", "measure"]).estimate


def test_responses_in_proportion_rescale_fully_and_are_not_tethered(tmp_path):
    found = measures(*read(tmp_path, design()))["all deformed rooms"]
    expected = {"rescaling_changed": 1, "rescaling_unchanged": 0, "tethering": 0}
    assert found.to_dict() == pytest.approx(expected, abs=1e-9)


def test_a_fixed_distance_from_the_starting_wall_is_full_tethering(tmp_path):
    assert measures(*read(tmp_path, design("tethering", people=1)))[
        "wide", "tethering"
    ] == pytest.approx(1)


def test_swapped_objects_leave_the_rescaling_as_it_is(tmp_path):
    found = measures(*read(tmp_path, design(people=40, swaps=0.4)))
    assert found["wide", "rescaling_changed"] == pytest.approx(1, abs=0.12)
    assert found["usual", "swapped"] == pytest.approx(0.3, abs=0.05)


@pytest.mark.parametrize("room", ["narrow", "wide"])
def test_boundary_proximity_is_the_best_match_by_brute_force(tmp_path, room):
    experiment, trials = read(tmp_path, design(people=1))
    block = Block.of(trials[trials.room == room], condition_by_room(experiment)[room])
    half, walls = WIDTHS[room] / 2, np.array([-1, 1])
    for x, found in zip(
        block.targets[0, :, 0], boundary_proximity(block, -1)[0, :, 0], strict=True
    ):
        learned = 1 / (3 + walls * x + 6 / np.e)
        best = minimize_scalar(
            lambda at, learned=learned: np.sum((1 / (half + walls * at + 6 / np.e) - learned) ** 2),
            bounds=(-half, half),
        )
        assert found == pytest.approx(best.x, abs=0.01)


def test_the_rule_that_people_follow_predicts_held_out_people_best(tmp_path):
    trials = design(rule := "tethering", people=5, noise=0.25, swaps=0.15)
    rivals = compare_in_rooms(**settings(tmp_path, trials))["rivals"].set_index("model")
    assert rivals.held_out.idxmax() == rule


def test_a_design_without_responses_gets_the_observers(tmp_path):
    trials = design(people=3).drop(columns=["response_x", "response_y"])
    found = compare_in_rooms(**settings(tmp_path, trials))["side_by_side"]
    assert set(found.source) == {"observer"}
    assert found.set_index(["room", "measure"]).estimate["narrow", "rescaling_changed"] > 0.5


def test_centimetres_are_refused_and_exchanged_axes_are_noticed(tmp_path):
    trials = design(noise=0.1).query("room == 'usual'")
    with pytest.raises(InputError, match="Give metres"):
        read(tmp_path, trials.assign(response_x=100 * trials.response_x))
    experiment, mirrored = read(tmp_path, trials.assign(response_y=-trials.response_y))
    assert [own.check for own in likely_mistakes(mirrored, experiment, "lab")] == ["units_and_axes"]


@needs_shared
@pytest.mark.parametrize(
    ("name", "compress", "stretch"),
    [
        ("keinath2021_exp1", [1.21, -0.26, 0.30], [1.73, -0.19, 0.13]),
        ("keinath2021_exp3", [1.16, -0.85, 0.31], [2.18, -0.28, 0.04]),
    ],
)
def test_keinaths_people_give_the_independent_values(name, compress, stretch):
    rooms = {name: yaml.safe_load((ROOT / "config.yaml").read_bytes())["rooms"][name]}
    study = load_study(
        [], {"rooms": rooms, "download": False, "data_mirrors": [str(SHARED / "data")]}
    )
    trials = read_design(Origins(study, lambda: False).files(name), study.rooms[name], name)
    trials = trials[trials.excluded == ""].assign(person=trials.participant)
    found = measures(study.rooms[name], trials).round(2)
    assert (found["compress"].tolist(), found["stretch"].tolist()) == (compress, stretch)


def test_a_lead_on_the_observer_allows_for_its_simulation():
    """Welch's difference: of people's 2 ± √(1/3), and the simulation's 0.5 ± 1."""

    def validated(held_out, *handicap):
        fit = Fit(None, 0, None, 0, True)
        return fits.Validated(fit, None, None, pd.Series(held_out), Estimate(*handicap, 7))

    found = {"observer": validated([0, 0, 0], 0.5, 1), "tethering": validated([1, 2, 3], 0, 0)}
    observer, rival = fits.rivals(found).itertuples()
    assert (observer.held_out, rival.lead) == (0.5, 1.5)
    assert (rival.lead_se**2, rival.df) == pytest.approx((4 / 3, 16 / 9 / (1 / 18 + 1 / 7)))


def test_shared_images_give_the_observer_that_new_ones_would():
    usual, noise = Experiment(**ROOMS), {"gain": 0.3, "turn_sd": 2, "step_sd": 0.4}
    other, room = usual.with_observer(**noise), condition_by_room(usual)["usual"].room
    shared, anew = observer_of(usual, room).with_noise_of(other.observer), observer_of(other, room)
    for part in ("views", "eye"):
        for ours, theirs in zip(getattr(shared, part), getattr(anew, part), strict=True):
            np.testing.assert_allclose(ours, theirs)
    assert (shared.turn_sd, shared.step_sd) == (anew.turn_sd, anew.step_sd)


def test_batches_with_images_of_their_own_stay_within_memory_gb(tmp_path):
    fit = {"field_of_view": [40, 120]}
    experiment = Experiment(**settings(tmp_path, design(people=1), fit=fit, memory_gb=0.4))
    largest = max(experiment.with_observer(field_of_view=x).gigabytes for x in range(40, 121, 10))
    assert 0.4 - largest < at_once(experiment) * largest <= 0.4
