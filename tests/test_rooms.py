"""Codes, maps and experiments, and a lab's own room and track through to its report."""

import re

import numpy as np
import pandas as pd
import pytest
import yaml
from bs4 import BeautifulSoup
from helpers import ROOT, snakemake, write_config
from PIL import Image

from bayesnav.api import forage_in_rooms, predict_rooms
from bayesnav.benchmarks.rooms import RATS, square
from bayesnav.config import load_study
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError
from bayesnav.ingest.inspection import inspect
from bayesnav.papers.kang.paper import PAPER
from bayesnav.rooms.experiments import effects, run_experiment, run_task
from bayesnav.rooms.geometry import Room, stretched
from bayesnav.rooms.maps import Floor, autocorrelograms, best_scale, grid_scores
from bayesnav.rooms.paths import as_path, forage
from bayesnav.rooms.population import Population, fit_warp
from bayesnav.rooms.sensitivity import sensitivity
from bayesnav.rooms.settings import Experiment
from bayesnav.rooms.shapes import Shape
from bayesnav.rooms.track import likely_mistakes, read_track
from bayesnav.rooms.vision import Eye, render

FLOOR = Floor.of(square(1), 0.025)
BOX = {"observer": "rats", "shapes": {"box": {"size": [1, 1]}}}
SMALL = {"observer": {"species": "rats", "pixels": 16, "gain": 0.08}, "runs": 3, "cell": 0.08}


def grid_maps(points, spacing=0.3):
    cells = Population.of(spacing, square(1).random_points(6, generator(0)), generator(1))
    return cells.grid_rates(points.ravel()).reshape(-1, *points.shape).astype(float)


def test_a_forager_covers_the_floor_evenly_at_the_set_speed():
    positions = forage(square(1), RATS, 200_000, generator(0)).positions
    visits = np.bincount(Floor.of(square(1), 0.25).flat_index(positions)) / len(positions)
    assert visits == pytest.approx(np.full(16, 1 / 16), rel=0.08)
    assert np.abs(np.diff(positions)).mean() == pytest.approx(RATS.stride, rel=0.05)


def test_the_warp_integrates_the_root_of_the_information():
    slope = 1 + FLOOR.points.real
    warp = fit_warp(np.array([slope**2, slope**0, 0 * slope]), FLOOR, 1)
    x, y = FLOOR.points.real, FLOOR.points.imag
    error = warp - (x + x**2 / 2 + 1j * y)
    assert np.abs(error - error.mean()).max() < 1e-3


def test_an_autocorrelogram_is_pearsons_r_over_the_overlap():
    maps = generator(2).random((1, 12, 9))
    maps[0, :3, :2] = np.nan
    pairs = pd.DataFrame({"a": maps[0, 2:, 3:].ravel(), "b": maps[0, :-2, :-3].ravel()})
    assert autocorrelograms(maps)[0, 11 + 2, 8 + 3] == pytest.approx(pairs.a.corr(pairs.b))


def test_gridness_and_field_size_tell_lattices_apart():
    def scores(maps):
        return pd.DataFrame(grid_scores(maps, FLOOR.spacing)).mean()

    regular, x, y = scores(grid_maps(FLOOR.points)), FLOOR.points.real, FLOOR.points.imag
    assert regular.gridness > 1.2
    assert scores((np.cos(20 * x) + np.cos(20 * y))[None]).gridness < -0.5
    assert scores(grid_maps(FLOOR.points, 0.45)).field_size == pytest.approx(
        1.5 * regular.field_size, rel=0.05
    )
    longer = scores(grid_maps(x / 1.4 + 1j * y))
    assert longer.field_length == pytest.approx(1.4 * regular.field_length, rel=0.05)
    assert longer.gridness < regular.gridness - 0.5


@pytest.mark.parametrize("scale", [(0.85, 1.03), (0.7, 1.0), (1.0, 1.0)])
def test_a_known_rescaling_is_recovered(scale):
    floor = Floor.of(Room.of(Shape(size=(0.7, 1)), 1), 0.025)
    maps = grid_maps(stretched(floor.points, 1 / np.array(scale)))
    found = best_scale(grid_maps(FLOOR.points), FLOOR, maps, floor, np.array([0.7, 1]))
    assert found == pytest.approx(scale, abs=0.01)


def test_without_vision_a_deformation_changes_no_walk():
    shapes = {"usual": {"size": [1, 1]}, "long": {"size": [1.5, 1]}}
    blind = SMALL | {"observer": SMALL["observer"] | {"senses": "self_motion"}}
    overshoots = []
    for settings in (blind, SMALL):
        experiment = Experiment(shapes=shapes, familiar="usual", tasks="blind_return", **settings)
        table = effects(run_task(experiment, "blind_return", 1)[0]).set_index(["measure", "case"])
        overshoots.append(table.estimate["overshoot", "axis stretched"])
    assert abs(overshoots[0]) < 0.1
    assert overshoots[1] < -0.15


def test_a_strong_effect_survives_each_variant():
    shapes = {"usual": {"size": [0.6, 0.6]}, "long": {"size": [0.9, 0.6]}}
    more_runs = SMALL | {"runs": 6, "trials": 50}  # the t interval of three is very wide
    experiment = Experiment(shapes=shapes, familiar="usual", tasks="homing", **more_runs)
    table = sensitivity(experiment, effects(run_task(experiment, "homing", 1)[0]), 1, None)
    rows = table.query("measure == 'response_rescaling' and case == 'axis changed'")
    assert rows.estimate.nunique() == 4
    assert rows.survives.all()


def circle(samples=3000):
    t = np.arange(samples) / 25
    return pd.DataFrame({"t": t, "x": 0.5 + 0.3 * np.cos(t / 2), "y": 0.5 + 0.3 * np.sin(t / 2)})


def track_and_notices(path, **settings):
    experiment = Experiment(**BOX, track={"path": str(path)} | settings)
    track = read_track({path.name: path}, experiment, "lab")
    return track, list(likely_mistakes(track, experiment, "lab"))


def track_of(table, folder):
    table.to_csv(folder / "track.csv", index=False)
    return track_and_notices(folder / "track.csv")[0]


def filmed(folder, parts, lost=slice(0)):
    """The circle at 25 frames a second and 400 pixels a metre, with y downward from pixel 500."""
    seen = {"x": 100 + 400 * circle().x, "y": 500 - 400 * circle().y, "likelihood": 0.99}
    tables = {part: pd.DataFrame(seen) for part in parts}
    tables[parts[0]].iloc[lost] = [310, 290, 0.1]
    for part in parts[1:]:
        tables[part]["likelihood"] = 0.0
    table = pd.concat({"DLC": pd.concat(tables, axis=1)}, axis=1)
    table.rename_axis(columns=["scorer", "bodyparts", "coords"]).to_csv(folder / "dlc.csv")
    return folder / "dlc.csv"


def filled(text):
    for name, value in {"FPS": 25, "SCALE": 400, "LEFT": 100, "BOTTOM": 500}.items():
        text = text.replace(f"CHOOSE_{name}", str(value))
    return yaml.safe_load(text)


@pytest.mark.parametrize("parts", [["head"], ["left ear", "tail"]])
def test_a_trackers_file_leads_to_a_config_that_gives_the_true_path(tmp_path, parts):
    path = filmed(tmp_path, parts, lost=slice(3, None, 30))
    with pytest.raises(InputError, match="frames and pixels") as refusal:
        track_and_notices(path)
    columns = filled(re.search(r"(?s)\n(  track:.*)\n", str(refusal.value))[1])["track"]["columns"]
    shown = inspect(path)
    assert filled(shown[shown.index("rooms:") :])["rooms"]["dlc"]["track"]["columns"] == columns
    track, notices = track_and_notices(path, columns=columns)
    pd.testing.assert_frame_equal(track, track_of(circle(), tmp_path))
    assert "likelihood under 0.6 (100)" in notices[0].text


def test_one_body_part_is_plain_x_and_y_and_samples_can_be_excluded(tmp_path):
    columns = {"t": "frame / 25", "x": "(x - 100) / 400", "y": "(500 - y) / 400"}
    path, exclude = (
        filmed(tmp_path, ["head"], slice(900, 950)),
        [{"when": "t < 10", "reason": "handled"}],
    )
    track, notices = track_and_notices(path, columns=columns, exclude=exclude)
    assert track.t.min() == 10
    assert np.hypot(track.x, track.y).to_numpy() == pytest.approx(0.3, abs=1e-3)
    assert "handled (250); likelihood under 0.6 (50)" in notices[0].text


def test_jumps_are_named_and_never_felt_as_movement(tmp_path):
    table = circle()
    table.loc[[500, 501, 502, 1000], ["x", "y"]] = -1.5
    table.loc[2005:, ["x", "y"]] = 1 - table.loc[2005:, ["x", "y"]]
    table.to_csv(path := tmp_path / "track.csv", index=False)
    track, notices = track_and_notices(path, confirmed="codes")
    assert "jumps 5 time(s), at over 2.5 m/s (at 20.0, 20.1, 40.0, 40.0, 80.2 s)" in notices[0].text
    bouts = as_path(track)
    assert len(bouts) == 2
    assert max(np.abs(np.diff(bout.positions)).max() for bout in bouts) < 0.061
    table = effects(run_task(Experiment(**BOX | SMALL), "foraging", 1, bouts)[0])
    assert table.query("measure == 'coverage'").estimate.item() > 0.8


def test_a_track_far_slower_than_its_observer_is_doubted(tmp_path):
    table = circle().assign(x=lambda c: 0.5 + 0.3 * np.cos(c.t / 50), y=0.5)
    table.to_csv(path := tmp_path / "track.csv", index=False)
    assert track_and_notices(path)[1][-1].check == "units_and_axes"


def test_a_room_that_looks_alike_all_round_gives_no_field_and_no_rescaling():
    grey = {"colours": [[0.5] * 3] * 4}
    shapes = {"a": {"size": [1, 1]} | grey, "b": {"size": [0.7, 1]} | grey}
    tasks = {"tasks": ["foraging", "homing"], "minutes": 5, "trials": 60}
    table = run_experiment(Experiment(shapes=shapes, familiar="a", **SMALL, **tasks), 1, None)
    known = table.estimate.notna()
    table, known = (x[~table.measure.str.startswith("tuning")] for x in (table, known))
    assert set(table.measure[known]) == {"coverage", "posterior_sd", "homing_error", "unfinished"}
    assert table.note[~known].str.contains("flat|cannot tell where").all()
    assert not table.sign[~known].any()


def test_the_same_pixels_give_the_same_effects_however_a_wall_is_typed():
    def shapes(corners):
        return {
            name: {"corners": (np.array(corners) * [k, 1]).tolist()}
            for name, k in (("a", 1), ("b", 0.7))
        }

    whole = [[0, 0], [1, 0], [1, 1], [0, 1]]
    cut = [[0.3, 0], [1, 0], [1, 0.1], [1, 0.5], [1, 1], [0, 1], [0, 0.9], [0, 0]]
    settings = SMALL | {
        "familiar": "a",
        "tasks": ["foraging", "homing"],
        "minutes": 4,
        "trials": 20,
    }
    first, second = (
        run_experiment(Experiment(shapes=shapes(c), **settings), 1, None) for c in (whole, cut)
    )
    assert first.query("measure == 'wall_distance'").estimate.notna().all()
    pd.testing.assert_frame_equal(first, second)


def test_a_panel_of_a_wall_keeps_its_own_colour():
    colours = [[0.5] * 3, [0.9] * 3, [0.1] * 3, [0.5] * 3, [0.5] * 3]
    room = Room.of(Shape(corners=[[0, 0], [1, 0], [1, 0.5], [1, 1], [0, 1]], colours=colours), 1)
    eye = Eye.of(RATS, 48)
    image = render(room, eye, 0j, 0.0).reshape(eye.rows, eye.columns, 3)
    assert len(room.walls) == 4
    sides = eye.columns // 2 + np.array([-5, 5])
    assert image[18, sides, 0] == pytest.approx([0.1, 0.9], abs=1e-3)  # north is to the left


def test_a_track_is_centred_faces_its_way_and_skips_its_gaps(tmp_path):
    table = circle()
    table.loc[500:750, "x"] = np.nan
    track = track_of(table, tmp_path)[1:]
    assert not track.t.between(20, 30).any()
    assert np.hypot(track.x, track.y).to_numpy() == pytest.approx(0.3, abs=1e-3)
    tangent = 1j * np.exp(1j * (track.t - 0.2) / 2)
    assert np.median(np.abs(np.exp(1j * np.radians(track.heading)) - tangent)) < 0.01


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: t.assign(x=100 * t.x), "line 2: this point is outside"),
        (lambda t: t.assign(t=1000 * t.t), "Give `t` in seconds"),
        (lambda t: t.assign(heading=t.t % 6), "look like radians"),
        (lambda t: pd.concat([t, t]), "line 3002: `t` does not increase"),
        (lambda t: t[:50], "lasts 2 s"),
    ],
)
def test_a_slip_in_a_track_is_named(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        track_of(change(circle()), tmp_path)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cell": 0.002}, r"rooms\.lab\.cell: .* need [\d.]+ GB"),
        ({"shapes": {"l": {"corners": [[0, 0], [3, 0], [0, 2], [1, 2]]}}}, "sides cross"),
        (
            {"shapes": {"a": {"size": [1, 1], "obstacles": [{"corners": [[0.5, 0], [0.5, 1]]}]}}},
            "shut off",
        ),
        ({"familiar": "bx"}, '"bx" is not among: box'),
        ({"observer": "people"}, "Give lengths in metres"),
    ],
)
def test_an_impossible_experiment_is_refused_before_any_job(settings, message):
    with pytest.raises(InputError, match=message):
        load_study([], {"rooms": {"lab": BOX | settings}})


def test_a_new_room_and_track_get_predictions_from_the_config_alone(tmp_path):
    corners = np.array([[0, 0], [1, 0], [1.2, 0.6], [0.5, 1.1], [-0.2, 0.6]])
    shapes = {
        "<b>usual": {"corners": corners.tolist()},
        "=wide": {"corners": (corners * [1.3, 1]).tolist()},
    }
    entry = {"shapes": shapes, "familiar": "<b>usual", "track": "track.csv", "trials": 20}
    write_config(tmp_path, rooms={"lab": SMALL | entry | {"tasks": ["foraging", "homing"]}})
    circle().to_csv(tmp_path / "track.csv", index=False, sep=";", decimal=",")
    assert "Warning" not in snakemake(tmp_path, "results/lab/report.html")
    table = pd.read_csv(tmp_path / "results/lab/effects.csv").set_index(["measure", "case"])
    assert table.estimate["belief_rescaling", "axis changed"] > 0.5
    html = BeautifulSoup((tmp_path / "results/lab/report.html").read_bytes(), "html.parser")
    assert "<b>usual → =wide" in html.get_text()
    assert not html.select(".output_stderr")
    with Image.open(tmp_path / "results/lab/figures/tour.gif") as animation:
        assert animation.n_frames == 60


def test_every_claim_of_the_abstract_names_an_effect_that_the_shipped_rooms_give(monkeypatch):
    monkeypatch.setattr("bayesnav.rooms.conditions.LEAST_COVERAGE", 0)
    keys = set()
    for name, experiment in load_study([ROOT / "config.yaml"]).rooms.items():
        if experiment.design:  # its claims are about people
            continue
        body = experiment.observer.model_copy(update={"pixels": 8})
        tiny = {"observer": body, "runs": 1, "minutes": 2, "trials": 20, "headings": 4}
        experiment = experiment.model_copy(update=tiny | {"cell": 2 * experiment.cell_size})
        table = effects(pd.concat(run_task(experiment, task, 1)[0] for task in experiment.tasks))
        keys |= {f"{name}/{r.measure}/{r.case}/{r.code}".rstrip("/") for r in table.itertuples()}
    claims = pd.read_csv(PAPER.published).query("basis == 'computed'").key
    assert set(claims.str.removesuffix("/less 1")) <= keys


def test_a_square_may_become_a_circle_and_python_gets_every_map_and_belief():
    pillar = {"obstacles": [{"corners": [[0.3, 0.5]], "diameter": 0.15}]}
    shapes = {"square": {"size": [1, 1]} | pillar, "circle": {"diameter": 1} | pillar}
    run = forage_in_rooms(shapes=shapes, familiar="square", minutes=3, **SMALL)["square", "circle"]
    assert np.hypot(run.frames.x, run.frames.y).max() < 0.5
    assert np.hypot(run.frames.x + 0.2, run.frames.y).min() > 0.07
    assert np.nansum(run.beliefs, (1, 2)) == pytest.approx(1)
    x = (np.arange(run.beliefs.shape[1]) + 0.5) / run.beliefs.shape[1] - 0.5
    assert np.nansum(run.beliefs, 2) @ x == pytest.approx(run.frames.believed_x.to_numpy())
    assert len(run.rate_maps["grid", "warped"]) == len(run.plot_rate_maps().axes) - 1 == 24
    assert run.plot_belief(-1).axes[0].images


def test_a_person_homes_in_a_small_room_and_stops_of_their_own_accord():
    shapes = {"room": {"size": [2.4, 2.4]}}
    table = predict_rooms(observer="people", shapes=shapes, tasks="homing", runs=3, trials=20)
    found = table.set_index(["measure", "case"]).estimate
    assert found["unfinished", "room"] == 0
    assert found["homing_error", "room"] < 0.6


def test_a_grid_too_coarse_for_keen_senses_is_refused():
    with pytest.raises(InputError, match="too coarse"):
        predict_rooms(**BOX | {"observer": {"species": "rats", "gain": 5}}, cell=0.15, headings=8)


def with_a_barrier(length):
    return {"size": [1, 1], "obstacles": [{"corners": [[0.5, 0], [0.5, length]]}]}


def test_a_narrow_gap_is_the_way_home_unless_no_cell_fits_in_it():
    entry = SMALL | {"shapes": {"a": with_a_barrier(0.94)}, "tasks": "homing", "trials": 20}
    table = predict_rooms(**entry | {"cell": 0.05, "headings": 24})
    assert table.set_index(["measure", "case"]).estimate["homing_error", "a"] < 0.15
    with pytest.raises(InputError, match="narrower than a cell"):
        predict_rooms(**entry | {"cell": 0.15})


def test_a_track_through_a_barrier_is_refused(tmp_path):
    circle().to_csv(path := tmp_path / "track.csv", index=False)
    with pytest.raises(InputError, match="passes through a wall"):
        predict_rooms(**SMALL, shapes={"a": with_a_barrier(0.7)}, track=str(path))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"shapes": {"a": with_a_barrier(0.5)}, "tasks": "blind_return"}, "no obstacles"),
        ({"darkness": [600, 900], "minutes": 2}, "after the session ends"),
        ({"darkness": [1, 9], "track": "a.csv"}, "does not apply"),
        (
            {
                "shapes": {
                    "a": {"size": [1, 1], "obstacles": [{"corners": [[0.3, 1.001], [0.7, 1.001]]}]}
                }
            },
            "hidden behind",
        ),
    ],
)
def test_what_would_have_no_effect_or_a_false_one_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        load_study([], {"rooms": {"lab": BOX | settings}})
