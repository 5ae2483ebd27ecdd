"""A first-person view of flat-coloured walls, floor and sky, and the photons that it yields."""

from typing import NamedTuple, Self

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.rooms.geometry import Room, first_hit
from bayesnav.rooms.kernels import kernel
from bayesnav.rooms.settings import Body, columns_all_round

FLOOR, SKY = 0.25, 0.75  # greys
RAYS_IN_A_COLUMN = 2
# Of log brightness, as the observer remembers it. Whole numbers add up exactly, and twice as fast.
LOG_STEP = 2.0**-12
DARKEST = 0.0004  # whose log still fits in 16 bits


class Eye(NamedTuple):
    """It looks level, and its columns are equal in angle, so that a turn only shifts the image.

    Images are row (from the top) × column (from the left) × colour.
    """

    height: float
    rows: int
    columns: int
    all_round: int  # columns
    focal_length: float  # in rows
    blur_down: Array
    blur_across: Array
    gain: float

    @classmethod
    def of(cls, body: Body, headings: int) -> Self:
        all_round, blur = columns_all_round(headings, body), np.radians(body.blur)
        focal_length = body.pixels / 2 / np.tan(np.radians(body.field_of_view) / 2)
        return cls(
            float(body.eye_height),
            body.pixels,
            max(round(all_round * body.field_of_view / 360), 1),
            all_round,
            focal_length,
            kernel(0.0, blur * focal_length)[1][:-1],
            kernel(0.0, blur * all_round / (2 * np.pi))[1][:-1],
            float(body.gain),
        )


@compiled
def _blurred(values: Array, weights: Array, step: int) -> Array:
    """Of a flat image, in which neighbours lie `step` apart. Its ends repeat."""
    reach = len(weights) // 2 * step
    padded, result = np.empty(len(values) + 2 * reach, np.float32), np.zeros_like(values)
    for end in range(0, reach, step):
        for place in range(step):
            padded[end + place] = values[place]
            padded[reach + len(values) + end + place] = values[len(values) - step + place]
    middle = padded[reach:]
    for place in range(len(values)):
        middle[place] = values[place]
    for tap in range(len(weights)):
        weight, source = np.float32(weights[tap]), padded[tap * step :]
        for place in range(len(values)):
            result[place] += weight * source[place]
    return result


@compiled
def render(room: Room, eye: Eye, position: complex, heading: float) -> Array:
    """The blurred view, as a flat array of brightness.

    A column is sky, then wall, then floor. So a ray only marks its two edges, each shared between
    two rows, and one sum down the rows fills in the picture.
    """
    size, beyond = eye.rows, len(eye.blur_across) // 2  # what is blurred in from either side
    columns, share = eye.columns + 2 * beyond, 1 / RAYS_IN_A_COLUMN
    rows = np.zeros((size + 2, columns * 3), np.float32)
    rows[0] = SKY
    step = np.exp(-2j * np.pi / eye.all_round * share)
    direction = np.exp(1j * (heading + 2 * np.pi / eye.all_round * (columns - share) / 2))
    for ray in range(columns * RAYS_IN_A_COLUMN):
        panel, distance = first_hit(room, position, direction)
        direction *= step
        top = max(size / 2 - eye.focal_length * (room.height - eye.height) / distance, 0.0)
        foot = min(size / 2 + eye.focal_length * eye.height / distance, size)
        for channel in range(3):
            place, colour = ray // RAYS_IN_A_COLUMN * 3 + channel, room.colours[panel, channel]
            for edge, change in ((top, colour - SKY), (foot, FLOOR - colour)):
                row = int(edge)
                rows[row, place] += share * change * (row + 1 - edge)
                rows[row + 1, place] += share * change * (edge - row)
    for row in range(1, size):
        above, here = rows[row - 1], rows[row]
        for place in range(columns * 3):
            here[place] += above[place]
    # One row blurs into the next only at its sides, which are cut off.
    across = _blurred(rows[:size].ravel(), eye.blur_across, 3).reshape(size, -1)
    seen = across[:, 3 * beyond : 3 * (columns - beyond)]
    return _blurred(seen.ravel(), eye.blur_down, eye.columns * 3)


@compiled
def photons(image: Array, gain: float, rng: np.random.Generator) -> Array:
    """Independent Poisson counts. One Poisson process runs through all pixels, so that a dim image
    costs a random number for each photon and not for each pixel.
    """
    counts = np.zeros(len(image), np.int32)
    wait = rng.standard_exponential() / gain
    for pixel in range(len(image)):
        wait -= image[pixel]
        while wait < 0:
            counts[pixel] += 1
            wait += rng.standard_exponential() / gain
    return counts


class Views(NamedTuple):
    """The expected counts λ at every state. One panorama for each cell serves all its headings."""

    log_steps: Array  # pixel of the panorama × cell. The gain adds the same to every state
    total: Array  # Σλ: heading × cell
    pixels: Array  # pixel of the view × heading: its place in the panorama

    @classmethod
    def of(cls, room: Room, eye: Eye, points: Array, headings: int) -> Self:
        """A state stands for a range of headings, so its image is the average over that range."""
        turn = eye.all_round // headings  # in columns
        within = np.convolve(np.ones(turn), [1] if turn % 2 else [0.5, 0.5]) / turn
        all_round = eye._replace(
            columns=eye.all_round, blur_across=np.convolve(eye.blur_across, within)
        )
        # So that the panorama's first columns are the view at heading 0.
        facing = np.pi * (eye.columns / eye.all_round - 1)
        images = (render(room, all_round, point, facing).clip(DARKEST) for point in points)
        steps = np.array([np.rint(np.log(own) / LOG_STEP).astype(np.int16) for own in images])
        remembered = (np.exp(LOG_STEP * own).reshape(eye.rows, -1, 3) for own in steps)
        by_column = np.array([own.sum(0).sum(1) for own in remembered]).T
        columns = (np.arange(eye.columns)[:, None] - turn * np.arange(headings)) % eye.all_round
        # Memory is read fastest in order, so the places that a pixel takes in turning are together.
        order = np.arange(steps.shape[1]).reshape(eye.rows, headings, turn, 3)[:, ::-1]
        order = order.transpose(0, 3, 2, 1).ravel()
        places = np.argsort(order).astype(np.uint32).reshape(eye.rows, eye.all_round, 3)
        pixels = places[:, columns].swapaxes(2, 3).reshape(-1, headings)
        total = eye.gain * by_column[columns].sum(0)
        return cls(*map(np.ascontiguousarray, (steps.T[order], total, pixels)))

    def log_images(self) -> Array:
        """Pixel of the view × heading × cell."""
        return LOG_STEP * self.log_steps[self.pixels]


def landmark_resolution(ahead: Array, aside: Array) -> Array:
    """How fast a landmark's bearing changes as one walks: w/(d² + w²), in radians a metre."""
    return aside / (ahead**2 + aside**2)
