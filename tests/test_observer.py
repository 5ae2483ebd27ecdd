"""The renderer and the filter, against geometry, brute force and their own calibration."""

from functools import cache
from itertools import product

import numpy as np
import pytest
import shapely
from helpers import SHARED, needs_shared
from scipy import stats

from bayesnav.benchmarks.rooms import PlainFilter, largest_gap, square
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError
from bayesnav.rooms import vision
from bayesnav.rooms.filter import _weighted_logs, summary
from bayesnav.rooms.foraging import paths_in
from bayesnav.rooms.geometry import Room, as_pairs
from bayesnav.rooms.kernels import kernel
from bayesnav.rooms.observer import Observer, follow, glimpse, home, perceive
from bayesnav.rooms.paths import as_path, forage
from bayesnav.rooms.settings import Body, Experiment
from bayesnav.rooms.shapes import Shape
from bayesnav.rooms.track import read_track

TRAPEZOID = Room.of(Shape(corners=[(0, 0.1), (0.4, 0), (0.4, 0.3), (0, 0.2)]), 1)
BARRIER = Room.of(Shape(size=(0.4, 0.3), obstacles=[{"corners": [(0.2, 0), (0.2, 0.19)]}]), 1)


def rat(**changes):
    return Body(species="rats", **changes)


@pytest.mark.parametrize("seed", range(5))
def test_a_kernel_has_the_mean_and_sd_asked_for(seed):
    mean, sd = generator(seed).uniform([-3, 0.5], [3, 3])
    first, weights = kernel(mean, sd)
    places = first + np.arange(len(weights))
    assert weights.min() >= 0
    assert [weights.sum(), weights @ places, weights @ (places - mean) ** 2] == pytest.approx(
        [1, mean, sd**2]
    )


def test_the_view_is_that_of_rays_cast_through_each_pixel():
    body, position, heading = rat(blur=0, pixels=20, eye_height=0.1), -0.05 + 0.02j, 0.3
    room, eye = BARRIER._replace(height=0.2), vision.Eye.of(body, 12)
    across = (eye.columns - 0.5 - np.arange(2 * eye.columns)) * np.pi / eye.all_round
    up = (10 - (np.arange(4000) + 0.5) / 200) / eye.focal_length
    ends = position + 9 * np.exp(1j * (heading + across))
    rays = shapely.linestrings(as_pairs(np.stack([0 * ends + position, ends], 1)))
    panels = shapely.linestrings(as_pairs(np.stack([room.starts, room.ends], 1)))
    hits = shapely.intersection(rays[:, None], panels)
    reach = np.nan_to_num(shapely.distance(shapely.Point(as_pairs(position)), hits), nan=np.inf)
    assert len(set(reach.argmin(1))) > 2
    height = (0.1 + up[:, None] * reach.min(1))[..., None]
    fine = np.select(
        [height > 0.2, height < 0], [vision.SKY, vision.FLOOR], room.colours[reach.argmin(1)]
    )
    expected = fine.reshape(20, 200, -1, 2, 3).mean((1, 3))
    assert vision.render(room, eye, position, heading) == pytest.approx(expected.ravel(), abs=3e-3)


def test_a_states_expected_image_is_the_view_from_it():
    observer = Observer.of(BARRIER, rat(pixels=12), 0.05, 180)
    for heading, cell in ((0, 3), (47, 20), (133, 11)):
        pose = observer.grid.points[cell], 2 * np.pi * heading / 180
        seen = vision.render(BARRIER, observer.eye, *pose)
        assert np.abs(np.exp(observer.views.log_images()[:, heading, cell]) - seen).mean() < 0.004


@pytest.mark.parametrize("gain", [0.05, 3.0])
def test_photons_are_poisson(gain):
    image = np.tile(np.float32([0.25, 0.75]), 50_000)
    counts = vision.photons(image, gain, generator(0)).reshape(-1, 2)
    for column, brightness in zip(counts.T, image, strict=False):
        expected = stats.poisson.pmf(range(3), gain * brightness)
        assert np.bincount(column, minlength=3)[:3] / len(column) == pytest.approx(
            expected, abs=0.007
        )
    assert abs(np.corrcoef(counts.T)[0, 1]) < 0.02


def test_resolution_is_the_derivative_of_a_landmarks_bearing():
    change = (np.arctan2(2, 5 - 1e-6) - np.arctan2(2, 5)) / 1e-6
    assert vision.landmark_resolution(5, 2) == pytest.approx(change, rel=1e-4)


@pytest.mark.parametrize("room", [TRAPEZOID, BARRIER], ids=["trapezoid", "barrier"])
def test_the_filter_agrees_with_one_that_enumerates_every_transition(room):
    observer, rng = Observer.of(room, rat(pixels=8, gain=0.3), 0.05, 6), generator(1)
    points, (dx, dy) = observer.grid.points, observer.grid.spacing
    expected = observer.eye.gain * np.exp(observer.views.log_images().swapaxes(0, 1), dtype=float)

    def taps(mean, sd):
        first, weights = kernel(mean, sd)
        return list(enumerate(weights, first))

    @cache
    def slide(cell, move):
        """Where a move ends, or None if it meets a wall or leaves the cells."""
        if cell is None or not move:
            return cell
        end = points[cell] + move
        way = shapely.LineString(as_pairs([points[cell], end]))
        found = np.flatnonzero(np.abs(points - end) < 1e-9)
        return found[0] if len(found) and room.floor.contains(way) else None

    ours = brute = observer.lost()
    for position, heading in zip(*forage(room, rat(), 4, rng), strict=True):
        turn, step = rng.normal(), complex(*rng.normal(0, 0.05, 2))
        counts, prior = glimpse(observer.eye, room, position, heading, rng), 0 * brute
        turns = taps(turn * 3 / np.pi, observer.turn_sd * 3 / np.pi)
        for (facing, cell), (bins, p) in product(np.ndindex(brute.shape), turns):
            move, sd = step * np.exp(1j * (facing + bins) * np.pi / 3), 0.3 * abs(step)
            for (i, px), (j, py) in product(
                taps(move.real / dx, sd / dx), taps(move.imag / dy, sd / dy)
            ):
                if (end := slide(slide(cell, i * dx), 1j * j * dy)) is not None:
                    prior[(facing + bins) % 6, end] += brute[facing, cell] * p * px * py
        brute = prior * stats.poisson.pmf(counts[:, None], expected).prod(1)
        brute /= brute.sum()
        ours = perceive(observer, ours, turn, step, counts)
        assert np.abs(ours - brute).sum() < 1e-5


@pytest.mark.parametrize("gain", [0.01, 1])
def test_dropping_negligible_states_leaves_the_posterior_as_it_was(gain):
    plain = PlainFilter(Observer.of(square(0.6), rat(gain=gain), 0.05, 12))
    assert largest_gap(plain, square(0.6), 100, generator(2)) < 1e-3


def test_regions_are_calibrated_in_a_world_drawn_from_the_model():
    observer, rng, covered = Observer.of(TRAPEZOID, rat(pixels=12), 0.03, 12), generator(3), []
    grid, logs, cell = observer.grid, observer.views.log_images(), len(observer.grid.points)

    def draw(mean, sd):
        first, weights = kernel(mean, sd)
        return first + rng.choice(len(weights), p=weights)

    for _ in range(8000):
        if cell == len(grid.points):  # the model's steps meet no wall, so that world ends
            belief, heading, cell = observer.lost(), rng.integers(12), rng.integers(cell)
        motion = rng.normal(), 0.03 + 0j
        heading = (heading + draw(motion[0] * 6 / np.pi, observer.turn_sd * 6 / np.pi)) % 12
        move = 0.03 * np.exp(1j * heading * np.pi / 6)
        for axis, way in enumerate((move.real, move.imag)):
            cells = draw(way / grid.spacing[axis], 0.03 * observer.step_sd / grid.spacing[axis])
            ends = grid.moved[axis, grid.moved.shape[1] // 2 + cells]
            cell = int(ends[cell]) if cell < len(ends) else cell
        if cell == len(grid.points):
            continue
        counts = rng.poisson(observer.eye.gain * np.exp(logs[:, heading, cell]))
        belief = perceive(observer, belief, *motion, counts.astype(np.int32))
        covered.append(summary(belief, observer.grid, observer.grid.points[cell])[5])
    assert np.mean(covered) == pytest.approx(0.9, abs=0.025)


@needs_shared
def test_regions_hold_a_real_rat_off_the_grid():
    track = {"source": "sargolini2006", "columns": {"x": "pos_1", "y": "pos_2"}}
    experiment = Experiment(observer="rats", shapes={"box": {"size": [1, 1]}}, track=track)
    files = {"rat": SHARED / "data/sargolini2006/sargolini.npz"}
    (path,) = paths_in(square(1), experiment, as_path(read_track(files, experiment, "rat")), None)
    frames = follow(Observer.of(square(1), rat(), 0.05, 12), square(1), path, generator(4))
    assert len(frames) == 1500
    assert frames.covered.mean() >= 0.85


@pytest.mark.parametrize(("actual", "gain"), [(0.5, 0.01), (2.0, 5)])
def test_half_an_hour_or_a_wholly_unexpected_room_brings_no_nan(actual, gain):
    observer, room = Observer.of(square(0.5), rat(gain=gain, pixels=22), 0.05, 12), square(actual)
    frames = follow(observer, room, forage(room, rat(), 4500, generator(5)), generator(6))
    assert np.isfinite(frames).all(axis=None)
    assert frames.believed_x.tail(1000).corr(frames.x.tail(1000)) > 0.3


def test_both_senses_beat_either_alone():
    path, errors = forage(square(1), rat(), 1500, generator(7)), {}
    for senses in ("both", "vision", "self_motion"):
        observer = Observer.of(square(1), rat(senses=senses), 0.1, 12)
        frames = follow(observer, square(1), path, generator(8))
        errors[senses] = np.hypot(frames.x - frames.believed_x, frames.y - frames.believed_y).mean()
    assert errors["both"] < 0.8 * min(errors["vision"], errors["self_motion"])


def test_an_observer_with_keen_eyes_gets_home():
    observer, goal = Observer.of(square(0.8), rat(gain=0.2), 0.04, 36), 0.2 - 0.1j
    end, frames = home(
        observer, observer.placed_at(-0.3j, 1), square(0.8), (-0.3j, 1.0), goal, 100, generator(9)
    )
    assert frames < 100
    assert abs(end - goal) < 0.08


def test_a_grid_too_large_for_memory_is_refused_with_its_size():
    with pytest.raises(InputError, match=r"would need [\d,.]+ GB"):
        Observer.of(square(1), rat(), 0.001, 12)


def test_a_barrier_is_walked_round_and_never_through():
    wall = {"corners": [(0.4, 0), (0.4, 0.6)]}
    room, rng = Room.of(Shape(size=(0.8, 0.8), obstacles=[wall]), 1), generator(10)
    positions = forage(room, rat(), 5000, rng).positions
    assert np.mean(positions.real > 0) == pytest.approx(0.5, abs=0.15)
    crossings = np.flatnonzero(np.diff(positions.real > 0))
    assert positions[crossings].imag.min() > 0.2 - 3 * rat().stride

    observer, start, goal = Observer.of(room, rat(gain=0.1), 0.04, 36), -0.2 - 0.3j, 0.2 - 0.3j
    end, frames = home(observer, observer.placed_at(start, 0), room, (start, 0), goal, 200, rng)
    assert abs(end - goal) < 0.1
    assert 2 * np.hypot(0.2, 0.5) / rat().stride * 0.8 < frames < 200


def test_without_vision_belief_does_not_gather_on_slanted_walls():
    observer = Observer.of(TRAPEZOID, rat(senses="self_motion", pixels=4), 0.02, 12)
    masses, rng = np.empty((3000, len(observer.grid.points))), generator(11)
    follow(observer, TRAPEZOID, forage(TRAPEZOID, rat(), 3000, rng), rng, masses=masses)
    at_a_wall = TRAPEZOID.clearances(observer.grid.points).min(1) < 0.02
    assert masses.mean(0)[at_a_wall].mean() < 1.2 * masses.mean(0)[~at_a_wall].mean()


def test_belief_spreads_in_the_dark_and_sharpens_after_it():
    observer, rng = Observer.of(square(1), rat(gain=0.1), 0.05, 24), generator(12)
    frames = follow(observer, square(1), forage(square(1), rat(), 160, rng), rng, dark=(60, 100))
    spread = frames.var_x + frames.var_y
    assert spread[90:100].mean() > 2 * max(spread[40:60].mean(), spread[140:].mean())


@pytest.mark.parametrize("gain", [0.01, 100])
def test_whole_number_sums_are_exact_even_for_black_walls_in_bright_light(gain):
    room = Room.of(Shape(size=(0.4, 0.3), colours=[(1e-9, 1e-9, 1e-9)] * 4), 1)
    observer = Observer.of(room, rat(pixels=24, gain=gain), 0.1, 6)
    counts = generator(0).poisson(gain, len(observer.views.pixels)).astype(np.int32)
    spans = np.tile([0, len(observer.grid.points)], (6, 1))
    exact = np.tensordot(counts, observer.views.log_images(), 1)
    assert (_weighted_logs(observer.views, counts, spans) == exact).all()
