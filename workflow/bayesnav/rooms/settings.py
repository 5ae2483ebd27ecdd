"""The settings of an entry under `rooms`. Lengths are in metres."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    ValidationError,
    model_validator,
)

from bayesnav.core.settings import Settings, Share, Text, as_list, refusal
from bayesnav.ingest.settings import Dataset
from bayesnav.ingest.tracker import likelihood_of
from bayesnav.rooms.shapes import Point, Shape

USUAL_CELLS, FEWEST_CELLS = 400, 16
FEWEST_FRAMES, MOST_FRAMES = 100, 500_000  # in one run
Task = Literal["foraging", "homing", "blind_return"]
Tunable = Literal["gain", "field_of_view", "blur", "step_sd", "turn_sd", "wall_height"]
Values = Annotated[list[PositiveFloat], Field(min_length=1, max_length=8)]
MOST_FITTED = 3
STRIDES_ACROSS = 6  # at least: in a smaller room, the observer slows down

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
    """The height of the image, and about its width."""
    blur: Annotated[float, Field(ge=0, le=20)] = 1.0
    """SD, in degrees."""
    gain: Annotated[float, Field(gt=0, le=100)]
    """Mean count of a white pixel's channel, a frame."""
    speed: PositiveFloat
    """In metres a second, on average. Unless it is stated, it is lower in a small room."""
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


class Recorded(Dataset):
    simulate: None = None
    """Does not apply."""

    @model_validator(mode="before")
    @classmethod
    def from_a_path(cls, given: Any) -> Any:
        return {"path": given} if isinstance(given, str) else given


class Track(Recorded):
    """A recorded path, in seconds and in the first shape's coordinates."""

    PLACE = "rooms.{}.track"
    LABELS = ()
    NUMBERS = ("t", "x", "y", "heading")
    COUNTERS = ("t",)
    OTHER_UNITS = ("heading",)
    CHECKS = ("codes", "units_and_axes")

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

    @model_validator(mode="after")
    def is_one_path(self) -> Self:
        if self.groups:
            raise refusal("does not apply to a track. Remove it.", "groups")
        if any(rule.where for rule in self.exclude):
            raise refusal("pick a track's samples with a test, such as `when: t < 10`.", "exclude")
        return self


class Design(Recorded):
    """A lab's trials, in each of which somebody returns to a place that they have learned."""

    PLACE = "rooms.{}.design"
    LABELS = ("group", "participant", "room", "object")
    NUMBERS = (
        *("target_x", "target_y", "start_x", "start_y", "start_heading"),
        *("response_x", "response_y"),
    )
    OTHER_UNITS = ("start_heading",)
    OPTIONAL = Dataset.OPTIONAL | {"object": ""}

    origin: Literal["shape", "centre"] = "shape"
    """Of the positions: that of each shape's own coordinates, or the middle of its box."""
    targets: dict[Text, Point] = Field(default_factory=dict)
    """Where each `object` was learned, if the files have no `target_x` and `target_y`."""

    def codes_setting(self, column: str, place: str) -> str:
        own = {"room": f"{place.removesuffix('.design')}.shapes", "object": f"{place}.targets"}
        return own.get(column) or super().codes_setting(column, place)

    @model_validator(mode="after")
    def compares_only_rooms(self) -> Self:
        for key in ("factors", "covariates", "keep", "participants", "wide"):
            if getattr(self, key):
                raise refusal("does not apply to a room's trials. Remove it.", key)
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
    tasks: Annotated[list[Task], BeforeValidator(as_list)] = Field(default=["foraging"])
    """What the observer does. Beside a `design`, the default is none."""
    design: Design | None = None
    """A file of trials or these settings, for the observer to run too."""
    fit: dict[Tunable, tuple[PositiveFloat, PositiveFloat]] = Field(default_factory=dict)
    """Settings of the observer to fit to the design's responses, each with its least and most."""
    sweep: Annotated[dict[Tunable, Values], Field(max_length=2)] = Field(default_factory=dict)
    """Two settings of the observer, over whose values `snakemake validate` maps each effect."""
    darkness: tuple[NonNegativeFloat, PositiveFloat] | None = None
    """From and to, in seconds of each return in `homing`, or session of simulated foraging."""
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
    headings: Annotated[int, Field(ge=1, le=360)] = 48
    """In the grid of states."""
    memory_gb: PositiveFloat = 1.5
    """For the expected images."""

    @property
    def reader(self) -> Dataset | None:
        return self.track or self.design

    def with_observer(self, **changes: float) -> Self:
        return self.model_copy(update={"observer": Body(**self.observer.model_dump() | changes)})

    @property
    def dark_frames(self) -> tuple[int, int]:
        first, last = (
            round(seconds / self.observer.time_step) for seconds in self.darkness or (0, 0)
        )
        return first, last

    @model_validator(mode="wrap")
    @classmethod
    def with_defaults_that_suit(cls, given: Any, validated: Callable[[Any], Self]) -> Self:
        if isinstance(given, dict) and given.get("design"):
            given = {"tasks": []} | given
        experiment = validated(given)
        stated = given.get("observer") if isinstance(given, dict) else None
        if isinstance(stated, str) or (isinstance(stated, dict) and not stated.get("speed")):
            body, side = experiment.observer, min(s.area for s in experiment.shapes.values()) ** 0.5
            speed = min(max(side / STRIDES_ACROSS / body.time_step, body.speed / 3), body.speed)
            experiment = validated(given | {"observer": body.model_dump() | {"speed": speed}})
        return experiment.can_be_run()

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
        return images_gigabytes(cells, self.headings, self.observer)

    def _check_design(self) -> None:
        if self.design and (self.track or len(self.familiar) > 1):
            raise refusal("a design takes one `familiar` room at most, and no `track`.", "design")
        if self.fit and not self.design:
            raise refusal("this needs a `design` with responses.", "fit")
        if len(self.fit) > MOST_FITTED or any(low >= high for low, high in self.fit.values()):
            raise refusal(f"give up to {MOST_FITTED} settings, each as [least, most].", "fit")
        if self.sweep and (len(self.sweep) != 2 or not self.tasks):
            raise refusal("give two settings, and some `tasks`.", "sweep")
        tried: dict[str, Mapping[Any, Sequence[float]]] = {"fit": self.fit, "sweep": self.sweep}
        for place, ranges in tried.items():
            for key, value in ((name, x) for name in ranges for x in ranges[name]):
                try:
                    body = self.with_observer(**{key: value}).observer
                except ValidationError as invalid:
                    raise refusal(f"{invalid.errors()[0]['msg']}.", f"{place}.{key}") from None
                if body.wall_height <= body.eye_height:
                    raise refusal("the walls must be higher than the eye.", f"{place}.{key}")

    def can_be_run(self) -> Self:
        self._check_design()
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
        if len(set(self.tasks)) < len(self.tasks) or not (self.tasks or self.design):
            raise refusal("name each task once, and at least one.", "tasks")
        if self.darkness and self.darkness[0] >= self.darkness[1]:
            raise refusal("give its start, and then its end.", "darkness")
        if self.darkness and (self.track or "blind_return" in self.tasks):
            raise refusal("does not apply to a track, or to `blind_return`.", "darkness")
        if "foraging" in self.tasks and self.dark_frames[0] >= self.frames:
            raise refusal("it starts after the session ends. Give seconds.", "darkness")
        if "blind_return" in self.tasks and not all(s.is_convex for s in self.shapes.values()):
            raise refusal("`blind_return` needs convex rooms with no obstacles.", "tasks")
        if "blind_return" in self.tasks and self.observer.senses == "vision":
            raise refusal("`blind_return` needs self-motion among the `senses`.", "tasks")
        if self.track and "foraging" not in self.tasks:
            raise refusal("a track needs `foraging` among the `tasks`.", "track")
        if not FEWEST_FRAMES <= self.frames <= MOST_FRAMES:
            raise refusal(f"a run needs {FEWEST_FRAMES} to {MOST_FRAMES:,} frames.", "minutes")
        return self


def columns_all_round(headings: int, body: Body) -> int:
    """Each heading turns the view by a whole number of columns."""
    return headings * max(round(360 / body.field_of_view * body.pixels / headings), 1)


def images_gigabytes(cells: float, headings: int, body: Body) -> float:
    """Each cell's panorama at two bytes a value, and three copies to work in."""
    return 4 * cells * columns_all_round(headings, body) * body.pixels * 3 * 2 / 1e9


def too_large(gigabytes: float, limit: float) -> str:
    return (
        f"the expected images would need {gigabytes:,.1f} GB, and `memory_gb` is {limit:g}. "
        "Raise that or `cell`, or lower `pixels`."
    )
