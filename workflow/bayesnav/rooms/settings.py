"""The settings of an entry under `rooms`. Lengths are in metres."""

import cmath
import math
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, model_validator

from bayesnav.core.settings import Settings, Share, Text, as_list, refusal
from bayesnav.ingest.settings import Dataset
from bayesnav.ingest.tracker import likelihood_of

USUAL_CELLS, FEWEST_CELLS = 400, 16
FEWEST_FRAMES, MOST_FRAMES = 100, 500_000  # in one run
STRAIGHT = math.radians(0.25)  # a smaller bend is the rounding of typed corners
Task = Literal["foraging", "homing", "blind_return"]
Brightness = Annotated[float, Field(gt=0, le=1)]

SPECIES = {
    "rats": {
        **{"eye_height": 0.04, "wall_height": 1.0, "field_of_view": 120, "gain": 0.01},
        **{"speed": 0.125, "time_step": 0.4, "contact": 0.12, "grid_spacing": 0.3},
    },
    "people": {
        **{"eye_height": 1.8, "wall_height": 3.75, "field_of_view": 90, "gain": 0.02},
        **{"speed": 1.0, "time_step": 1.0, "contact": 0.5},
    },
}


class Body(Settings):
    """An observer's eye and legs. `species` gives the values that are not stated."""

    species: Literal["rats", "people"]
    """`observer: rats` is short for this."""
    senses: Literal["both", "vision", "self_motion"] = "both"
    """Those that the filter uses."""
    eye_height: PositiveFloat
    """Above the floor."""
    wall_height: PositiveFloat
    """Of the shapes that give none."""
    field_of_view: Annotated[float, Field(ge=10, le=160)]
    """In degrees, both ways."""
    pixels: Annotated[int, Field(ge=4, le=256)] = 44
    """The width and height of the image."""
    blur: Annotated[float, Field(ge=0, le=20)] = 1.0
    """SD, in degrees."""
    gain: Annotated[float, Field(gt=0, le=100)]
    """Mean count of a white pixel's channel, a frame."""
    speed: PositiveFloat
    """In metres a second, on average."""
    time_step: PositiveFloat
    """Seconds between frames."""
    step_sd: Annotated[float, Field(ge=0, le=2)] = 0.3
    """On each axis, as a share of the step."""
    turn_sd: Annotated[float, Field(ge=0, le=90)] = 5.7
    """Degrees a frame."""
    wander: NonNegativeFloat = 45
    """SD of a forager's change of heading in a second, in degrees."""
    contact: PositiveFloat
    """A wall this near is touched."""
    grid_spacing: PositiveFloat | None = None
    """Or else a third of the smallest room's side."""

    @model_validator(mode="before")
    @classmethod
    def from_species(cls, given: Any) -> Any:
        given = {"species": given} if isinstance(given, str) else given
        if not isinstance(given, dict):
            return given
        if str(given.get("species")) not in SPECIES:
            raise refusal("give `rats` or `people`.", "species")
        return SPECIES[given["species"]] | {k: v for k, v in given.items() if v is not None}

    @property
    def stride(self) -> float:
        return self.speed * self.time_step


class Shape(Settings):
    """A convex room: a rectangle of some `size` with a corner at (0, 0), or any `corners`."""

    size: tuple[PositiveFloat, PositiveFloat] | None = None
    """Width and depth."""
    corners: Annotated[list[tuple[float, float]], Field(min_length=3, max_length=360)] | None = None
    """In order around the room."""
    wall_height: PositiveFloat | None = None
    """By default the observer's."""
    colours: list[tuple[Brightness, Brightness, Brightness]] | None = None
    """Red, green and blue from 0 to 1, for each side anticlockwise from the south wall's start."""

    @property
    def outline(self) -> list[complex]:
        """The points, anticlockwise from the start of the wall that faces most nearly south."""
        x, y = self.size or (0, 0)
        points = [complex(*p) for p in self.corners or [(0, 0), (x, 0), (x, y), (0, y)]]
        points = points if _area(points) > 0 else points[::-1]
        sides = _sides(points)
        first = min(_bends(points), key=lambda index: abs(cmath.phase(sides[index])), default=0)
        return points[first:] + points[:first]

    @property
    def wall_starts(self) -> list[int]:
        """Places in the outline. Sides that lie in one line are panels of one wall."""
        return _bends(self.outline)

    @property
    def area(self) -> float:
        return _area(self.outline)

    @model_validator(mode="after")
    def is_a_convex_room(self) -> Self:
        if (self.size is None) == (self.corners is None):
            raise refusal("give either `size: [width, depth]` or `corners: [[x, y], …]`.")
        if 0 in (sides := _sides(self.outline)):
            raise refusal("a corner is repeated. Give each once.", "corners")
        turns = _turns(self.outline)
        if min(turns) < -STRAIGHT or max(turns) > math.pi - 1e-9 or sum(turns) > 7:
            raise refusal("these are not a convex room's corners, in order.", "corners")
        if self.colours is not None and len(self.colours) != len(sides):
            raise refusal(f"give one for each of the {len(sides)} sides.", "colours")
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


class Track(Dataset):
    """A recorded path, in seconds and in the first shape's coordinates."""

    LABELS = ()
    NUMBERS = ("t", "x", "y", "heading")
    COUNTERS = ("t",)
    OTHER_UNITS = ("heading",)
    CHECKS = ("codes", "units_and_axes")

    simulate: None = None
    """Does not apply."""
    min_likelihood: Share = 0.6
    """A tracker's samples below this are left out."""
    max_speed: PositiveFloat | None = None
    """In metres a second; a faster move is a jump. By default 20 times the observer's `speed`."""

    @property
    def likelihoods(self) -> list[str]:
        """The columns that a tracker would have for the body parts in use."""
        used = self.source_columns(self.NUMBERS)
        return list(dict.fromkeys(filter(None, map(likelihood_of, used))))

    def source_columns(self, ours: Iterable[str] | None = None) -> list[str]:
        return super().source_columns(ours) + (self.likelihoods if ours is None else [])

    @model_validator(mode="before")
    @classmethod
    def from_a_path(cls, given: Any) -> Any:
        return {"path": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def is_one_path(self) -> Self:
        if self.groups:
            raise refusal("does not apply to a track. Remove it.", "groups")
        if any(rule.where for rule in self.exclude):
            raise refusal("pick a track's samples with a test, such as `when: t < 10`.", "exclude")
        return self


class Experiment(Settings):
    title: str = ""
    """For the report."""
    description: str = ""
    """The task in a sentence or two, in the past tense, for the report and the manuscript."""
    citation: str = ""
    """For the report."""
    observer: Body
    """`rats`, `people`, or these settings."""
    shapes: Annotated[dict[Text, Shape], Field(min_length=1, max_length=8)]
    """The rooms."""
    familiar: Annotated[list[Text], BeforeValidator(as_list)] = Field(default_factory=list)
    """Each of these is believed while the observer is in every shape; by default none deforms."""
    tasks: Annotated[list[Task], BeforeValidator(as_list), Field(min_length=1)] = Field(
        default=["foraging"]
    )
    """What the observer does."""
    track: Track | None = None
    """A file or these settings, in place of the foraging model."""
    runs: Annotated[int, Field(ge=3, le=1000)] = 8
    """Independent ones, which give the intervals."""
    minutes: PositiveFloat = 30
    """Of foraging, in a run."""
    trials: Annotated[int, Field(ge=20, le=10_000)] = 100
    """Of homing, in a run."""
    cell: PositiveFloat | None = None
    """Its side; by default, the largest believed room has about 400."""
    headings: Annotated[int, Field(ge=1, le=360)] = 12
    """In the grid of states."""
    memory_gb: PositiveFloat = 1.5
    """For the expected images."""

    @property
    def conditions(self) -> dict[str, list[str]]:
        """For each believed room, the actual ones: itself first."""
        if not self.familiar:
            return {name: [name] for name in self.shapes}
        return {name: list(dict.fromkeys([name, *self.shapes])) for name in self.familiar}

    @property
    def cell_size(self) -> float:
        largest = max(self.shapes[name].area for name in self.conditions)
        return self.cell or math.sqrt(largest / USUAL_CELLS)

    @property
    def frames(self) -> int:
        return round(60 * self.minutes / self.observer.time_step)

    @property
    def gigabytes(self) -> float:
        cells = max(self.shapes[name].area for name in self.conditions) / self.cell_size**2
        return images_gigabytes(cells, self.headings, self.observer.pixels)

    @model_validator(mode="after")
    def can_be_run(self) -> Self:
        for name in self.familiar:
            if name not in self.shapes:
                raise refusal(f'"{name}" is not among: {", ".join(self.shapes)}.', "familiar")
            if len({len(shape.wall_starts) for shape in self.shapes.values()}) > 1:
                raise refusal("a deformed room needs as many walls as the familiar one.", "shapes")
        if self.gigabytes > self.memory_gb:
            raise refusal(too_large(self.gigabytes, self.memory_gb), "cell")
        for name, shape in self.shapes.items():
            if shape.area < FEWEST_CELLS * max(self.cell_size, self.observer.stride) ** 2:
                raise refusal(
                    f"this is under {FEWEST_CELLS} cells or square strides in area. Give lengths "
                    "in metres, or lower `cell` or the observer's `speed`.",
                    f"shapes.{name}",
                )
            if (shape.wall_height or self.observer.wall_height) <= self.observer.eye_height:
                raise refusal("the walls must be higher than the eye.", f"shapes.{name}")
        if len(set(self.tasks)) < len(self.tasks):
            raise refusal("name each task once.", "tasks")
        if "blind_return" in self.tasks and self.observer.senses == "vision":
            raise refusal("`blind_return` needs self-motion among the `senses`.", "tasks")
        if self.track and "foraging" not in self.tasks:
            raise refusal("a track needs `foraging` among the `tasks`.", "track")
        if not FEWEST_FRAMES <= self.frames <= MOST_FRAMES:
            raise refusal(f"a run needs {FEWEST_FRAMES} to {MOST_FRAMES:,} frames.", "minutes")
        return self


def images_gigabytes(cells: float, headings: int, pixels: int) -> float:
    """Every state's image in single precision, and two more headings' worth to work in."""
    return cells * (headings + 2) * pixels**2 * 3 * 4 / 1e9


def too_large(gigabytes: float, limit: float) -> str:
    return (
        f"the expected images would need {gigabytes:,.1f} GB, and `memory_gb` is {limit:g}. "
        "Raise that or `cell`, or lower `headings` or `pixels`."
    )
