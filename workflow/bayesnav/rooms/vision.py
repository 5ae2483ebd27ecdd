"""A first-person view of flat-coloured walls, floor and sky, and the photons that it yields."""

from typing import NamedTuple, Self

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.rooms.geometry import Room
from bayesnav.rooms.kernels import kernel
from bayesnav.rooms.settings import Body

FLOOR, SKY = 0.25, 0.75  # greys
RAYS_IN_A_COLUMN = 2
DEGREES_BETWEEN_GLANCES = 4


class Eye(NamedTuple):
    """A pinhole camera that looks level. Images are row (from the top) × column × colour."""

    height: float
    pixels: int
    focal_length: float  # in pixels
    blur: Array
    gain: float

    @classmethod
    def of(cls, body: Body) -> Self:
        focal_length = body.pixels / 2 / np.tan(np.radians(body.field_of_view) / 2)
        blur = kernel(0.0, np.radians(body.blur) * focal_length)[1][:-1]
        return cls(float(body.eye_height), body.pixels, focal_length, blur, float(body.gain))


@compiled
def _first_wall(room: Room, position: complex, ray: complex) -> tuple[int, float]:
    """The wall that a ray meets, and one over the number of ray lengths to it."""
    first, nearness = 0, 0.0
    for wall in range(len(room.normals)):
        normal = room.normals[wall].conjugate()
        closing = (ray * normal).real / (room.offsets[wall] - (position * normal).real)
        if closing > nearness:
            first, nearness = wall, closing
    return first, nearness


@compiled
def _panel(room: Room, wall: int, position: complex, ray: complex) -> int:
    """The last of a wall's panels whose start lies to the right of the ray."""
    panel, last = room.first_panels[wall], room.first_panels[wall + 1] - 1
    while panel < last and (ray * (room.seams[panel + 1] - position).conjugate()).imag > 0:
        panel += 1
    return panel


@compiled
def _blurred(values: Array, weights: Array, step: int) -> Array:
    """Along each line of `values`, in which neighbours lie `step` apart. Edges repeat."""
    result, length = np.zeros_like(values), values.shape[1]
    for tap in range(len(weights)):
        shift = (tap - len(weights) // 2) * step
        weight = np.float32(weights[tap])
        start = min(max(-shift, 0), length)
        stop = max(min(length - shift, length), 0)
        for line in range(len(values)):
            source = values[line, start + shift : stop + shift]
            target = result[line, start:stop]
            for place in range(stop - start):
                target[place] += weight * source[place]
            for place in range(start):
                result[line, place] += weight * values[line, place % step]
            for place in range(stop, length):
                result[line, place] += weight * values[line, length - step + place % step]
    return result


@compiled
def render(room: Room, eye: Eye, position: complex, headings: Array) -> Array:
    """The blurred view, averaged over `headings`, as a flat array of brightness.

    A column is sky, then wall, then floor. So a ray only marks its two edges, each shared between
    two rows, and one sum down the rows fills in the picture.
    """
    size, share = eye.pixels, 1 / (RAYS_IN_A_COLUMN * len(headings))
    rows = np.zeros((size + 2, size * 3), np.float32)
    rows[0] = SKY
    for heading in headings:
        ahead = np.exp(1j * heading)
        for ray in range(size * RAYS_IN_A_COLUMN):
            left = (size / 2 - (ray + 0.5) / RAYS_IN_A_COLUMN) / eye.focal_length
            ray_ahead = ahead * complex(1, left)
            wall, nearness = _first_wall(room, position, ray_ahead)
            panel = _panel(room, wall, position, ray_ahead)
            top = max(size / 2 - eye.focal_length * (room.height - eye.height) * nearness, 0.0)
            foot = min(size / 2 + eye.focal_length * eye.height * nearness, size)
            for channel in range(3):
                place = ray // RAYS_IN_A_COLUMN * 3 + channel
                colour = room.colours[panel, channel]
                for edge, change in ((top, colour - SKY), (foot, FLOOR - colour)):
                    row = int(edge)
                    rows[row, place] += share * change * (row + 1 - edge)
                    rows[row + 1, place] += share * change * (edge - row)
    for row in range(1, size):
        above, here = rows[row - 1], rows[row]
        for place in range(size * 3):
            here[place] += above[place]
    across = _blurred(rows[:size], eye.blur, 3)
    return _blurred(across.reshape(1, -1), eye.blur, size * 3)[0]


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


@compiled
def _render_all(room: Room, eye: Eye, points: Array, headings: Array) -> Array:
    images = np.empty((len(points), eye.pixels**2 * 3), np.float32)
    for cell in range(len(points)):
        image, target = render(room, eye, points[cell], headings), images[cell]
        for pixel in range(len(image)):
            target[pixel] = image[pixel]
    return images


class Views(NamedTuple):
    """The expected counts λ at every state, as the Poisson likelihood needs them."""

    log_brightness: Array  # pixel × heading × cell. The gain adds the same to every state
    total: Array  # Σλ: heading × cell

    @classmethod
    def of(cls, room: Room, eye: Eye, points: Array, headings: int) -> Self:
        """A state stands for a range of headings, so its image is the average over that range."""
        glances = int(np.ceil(360 / headings / DEGREES_BETWEEN_GLANCES))
        within = (np.arange(glances) + 0.5) / glances - 0.5
        views = cls(
            np.empty((eye.pixels**2 * 3, headings, len(points)), np.float32),
            np.empty((headings, len(points))),
        )
        for heading in range(headings):
            images = _render_all(room, eye, points, 2 * np.pi * (heading + within) / headings)
            views.total[heading] = eye.gain * images.sum(1, dtype=float)
            views.log_brightness[:, heading] = np.log(images, out=images).T
        return views


def landmark_resolution(ahead: Array, aside: Array) -> Array:
    """How fast a landmark's bearing changes as one walks: w/(d² + w²), in radians a metre."""
    return aside / (ahead**2 + aside**2)
