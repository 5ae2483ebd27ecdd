"""A room as the config gives it. Lengths are in metres."""

import cmath
import math
from typing import Annotated, Self

from pydantic import Field, PositiveFloat, model_validator

from bayesnav.core.settings import Settings, refusal

STRAIGHT = math.radians(0.25)  # a smaller bend is the rounding of typed corners
SIDES_OF_A_CIRCLE, SIDES_OF_A_PILLAR = 48, 12
Brightness = Annotated[float, Field(gt=0, le=1)]
Colour = tuple[Brightness, Brightness, Brightness]
Point = tuple[float, float]


def circle(middle: complex, diameter: float, sides: int) -> list[complex]:
    """From the south-west, so that its quarters match a square's walls."""
    return [
        middle + cmath.rect(diameter / 2, 2 * math.pi * (n / sides - 3 / 8)) for n in range(sides)
    ]


class Obstacle(Settings):
    """Something in a room, as high as its walls."""

    corners: Annotated[list[Point], Field(min_length=1, max_length=100)]
    """Two for an inner wall or, on a wall, a cue card. More for a block. One for a pillar."""
    diameter: PositiveFloat | None = None
    """Of a pillar."""
    colour: Colour = (0.95, 0.95, 0.95)
    """Red, green and blue, from 0 to 1."""

    @property
    def outline(self) -> list[complex]:
        points = [complex(*corner) for corner in self.corners]
        return circle(points[0], self.diameter, SIDES_OF_A_PILLAR) if self.diameter else points

    @model_validator(mode="after")
    def has_a_size(self) -> Self:
        if (len(self.corners) == 1) != bool(self.diameter) or len({*self.corners}) < len(
            self.corners
        ):
            raise refusal("give distinct corners, or one corner and a `diameter`.")
        return self


class Shape(Settings):
    """A room: a rectangle or a circle whose box has a corner at (0, 0), or any `corners`."""

    size: tuple[PositiveFloat, PositiveFloat] | None = None
    """Width and depth."""
    diameter: PositiveFloat | None = None
    """Of a circle, whose four quarters count as its walls."""
    corners: Annotated[list[Point], Field(min_length=3, max_length=360)] | None = None
    """In order around the room."""
    obstacles: Annotated[list[Obstacle], Field(max_length=20)] = Field(default_factory=list)
    """Inner walls, blocks, pillars and cue cards."""
    wall_height: PositiveFloat | None = None
    """By default the observer's."""
    colours: list[Colour] | None = None
    """Red, green and blue from 0 to 1, for each side anticlockwise from the south wall's start."""

    @property
    def outline(self) -> list[complex]:
        """The points, anticlockwise from the start of the wall that faces most nearly south."""
        if self.diameter:
            return circle(self.diameter * (0.5 + 0.5j), self.diameter, SIDES_OF_A_CIRCLE)
        x, y = self.size or (0, 0)
        points = [complex(*p) for p in self.corners or [(0, 0), (x, 0), (x, y), (0, y)]]
        points = points if _area(points) > 0 else points[::-1]
        sides = _sides(points)
        first = min(_bends(points), key=lambda index: abs(cmath.phase(sides[index])), default=0)
        return points[first:] + points[:first]

    @property
    def wall_starts(self) -> list[int]:
        """Places in the outline. Sides that lie in one line are panels of one wall."""
        quarters = list(range(0, SIDES_OF_A_CIRCLE, SIDES_OF_A_CIRCLE // 4))
        return quarters if self.diameter else _bends(self.outline)

    @property
    def area(self) -> float:
        return _area(self.outline)

    @property
    def is_convex(self) -> bool:
        turns = _turns(self.outline)
        return (
            not self.obstacles
            and min(turns) >= -STRAIGHT
            and max(turns) < math.pi - 1e-9
            and sum(turns) < 7
        )

    @model_validator(mode="after")
    def is_a_room(self) -> Self:
        if [self.size, self.diameter, self.corners].count(None) != 2:
            raise refusal(
                "give one of `size: [width, depth]`, `diameter` and `corners: [[x, y], …]`."
            )
        if 0 in (sides := _sides(self.outline)):
            raise refusal("a corner is repeated. Give each once.", "corners")
        if self.colours is not None and len(self.colours) != (
            count := 4 if self.diameter else len(sides)
        ):
            raise refusal(f"give one for each of the {count} sides.", "colours")
        if not self.is_convex:
            from bayesnav.rooms.floors import fault_of  # it needs NumPy, which most starts do not

            if fault := fault_of(self.outline, [own.outline for own in self.obstacles]):
                raise refusal(fault)
        return self


def _sides(points: list[complex]) -> list[complex]:
    return [end - start for start, end in zip(points, [*points[1:], points[0]], strict=True)]


def _turns(points: list[complex]) -> list[float]:
    sides = _sides(points)
    return [cmath.phase(side * sides[index - 1].conjugate()) for index, side in enumerate(sides)]


def _bends(points: list[complex]) -> list[int]:
    return [index for index, turn in enumerate(_turns(points)) if abs(turn) > STRAIGHT]


def _area(points: list[complex]) -> float:
    return sum((p.conjugate() * s).imag for p, s in zip(points, _sides(points), strict=True)) / 2
