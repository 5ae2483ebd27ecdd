"""The settings that every dataset has, whatever its kind."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from bayesnav.core.bundled import bundled
from bayesnav.core.errors import InputError
from bayesnav.core.settings import OneOrMore, Settings, Text, as_list, refusal, refuse_unknown
from bayesnav.ingest import formulas
from bayesnav.ingest.patterns import FIELD, as_glob, fields_of
from bayesnav.ingest.sheets import column_key

KNOWN_SOURCES = Path(__file__).with_name("sources.yaml")

Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
SafePath = Annotated[str, Field(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]
Participants = Annotated[int, Field(ge=1)]
Names = Annotated[list[Text], BeforeValidator(as_list)]
MAX_SIMULATED_TRIALS = 2_000_000
OF_FILES = (
    *("header", "sheet", "columns", "groups", "exclude", "missing"),
    *("covariates", "keep", "participants", "wide"),
)


def refuse_large_simulation(trials: int) -> None:
    if trials > MAX_SIMULATED_TRIALS:
        raise refusal(f"the limit is {MAX_SIMULATED_TRIALS:,} trials in all. Ask for fewer.")


def _is_short(formula: str) -> str:
    if len(formula) > 1000 or re.search(r"\d{30}", formula):
        raise refusal(
            "this is too long. A formula has up to 1,000 characters, and a number 29 digits."
        )
    return formula


Formula = Annotated[Text, AfterValidator(_is_short)]  # or a column's name


class Source(Settings):
    """Public files, pinned by their hashes."""

    name: SafePath
    """Its folder in a mirror."""
    url: Annotated[str, Field(pattern="^https?://")]
    """Of one file, of a .tar.gz that holds them all, or of each with its name as `{file}`."""
    files: Annotated[dict[SafePath, Sha256], Field(min_length=1)]
    """The name to store each under, and its SHA-256."""
    select: Text = "*"
    """A glob among `files`, which may have fields."""
    citation: str = ""
    """For reports."""

    @property
    def selected(self) -> list[str]:
        """The files of this dataset, as they are named below a mirror."""
        return [
            f"{self.name}/{file}" for file in self.files if fnmatchcase(file, as_glob(self.select))
        ]

    @model_validator(mode="after")
    def selects_something(self) -> Self:
        if not self.selected:
            example = next(iter(self.files))
            raise refusal(f'"{self.select}" matches no file. Name files such as {example}.')
        return self


class Exclusion(Settings):
    """Trials to leave out: those with the values in `where` that also pass the test in `when`."""

    reason: Text
    """For trials.csv and the report."""
    where: dict[Text, OneOrMore] = Field(default_factory=dict)
    """Columns and their values."""
    when: Formula | None = None
    """A test, such as `time > 60`."""

    @model_validator(mode="after")
    def picks_trials(self) -> Self:
        if not self.where and not self.when:
            raise refusal("say which trials, with `where: {participant: 3}` or `when: time > 60`.")
        if self.when and not formulas.is_test(formulas.parse(self.when)):
            raise refusal(
                f'"{self.when}" is not a test such as `time > 60`. {formulas.SYNTAX}', "when"
            )
        return self


def _by_column(codes: Any) -> Any:
    return codes if isinstance(codes, dict) else {"*": codes} if codes != [] else {}


class Dataset(Settings):
    PLACE: ClassVar[str] = "datasets.{}"  # in config.yaml
    LABELS: ClassVar[tuple[str, ...]]
    NUMBERS: ClassVar[tuple[str, ...]]
    COUNTERS: ClassVar[tuple[str, ...]] = ()  # the numbers that give a trial's place in the order
    OTHER_UNITS: ClassVar[tuple[str, ...]] = ()  # the numbers that are not in `unit`
    ASIDES: ClassVar[tuple[str, ...]] = ()  # the numbers that are neither stimuli nor responses
    # The labels that a file may lack, and their values then.
    OPTIONAL: ClassVar[dict[str, str]] = {
        "group": "all",
        "pool": "all",
        "level": "1",
        "valid": "1",
        "timeout": "0",
    }
    FITTED_TOGETHER: ClassVar[tuple[str, ...]] = ("condition",)  # as factors, they make no groups
    NOT_FACTORS: ClassVar[tuple[str, ...]] = ("participant",)
    CHECKS: ClassVar[tuple[str, ...]] = (
        *("codes", "repeats", "same_people", "separate_people", "units_and_axes"),
    )

    title: str = ""
    """For reports."""
    description: str = ""
    """The task in a sentence or two, in the past tense, for the report and the manuscript."""
    citation: str = ""
    """For reports."""
    unit: Text = "data units"
    """Of the responses, for figures and reports."""
    path: OneOrMore | None = None
    """Files or globs. `**` reaches into subfolders, and each `{field}` becomes a column."""
    source: Source | None = None
    """Public data: a pinned `NAME` or `NAME/GLOB`, or these settings."""
    simulate: Settings | None = None
    """Simulated participants, in place of files: `true`, or these settings."""
    simulated: bool = False
    """True labels the participants in these files as simulated."""
    header: OneOrMore | None = None
    """The column names of files or matrices that have none."""
    sheet: OneOrMore | None = None
    """A workbook's sheets or a MATLAB file's variables; `*` is a wildcard."""
    decimal_comma: bool = False
    """True settles files in which each comma could also mark thousands."""
    thousands: Literal[".", ",", "none"] | None = None
    """The mark that sets off thousands, where the files leave that open."""
    missing: Annotated[dict[Text, OneOrMore], BeforeValidator(_by_column)] = Field(
        default_factory=dict
    )
    """Codes for no value, in every column of numbers; or each column's own, by name."""
    confirmed: Names = Field(default_factory=list)
    """The checks whose warning you have looked into, and found to be a false alarm."""
    ragged_rows: Literal["error", "skip"] = "error"
    """For rows with too few or too many fields."""
    columns: dict[str, Formula] = Field(default_factory=dict)
    """For each of our names, your column or a formula."""
    groups: dict[Text, OneOrMore] = Field(default_factory=dict)
    """For each group, its values in the `group` column; one value may serve several."""
    exclude: list[Exclusion] = Field(default_factory=list)
    """Rules for leaving trials out."""
    factors: Annotated[dict[Text, Literal["between", "within"]], Field(max_length=3)] = Field(
        default_factory=dict
    )
    """Up to three columns whose levels are compared, between or within people."""
    covariates: Names = Field(default_factory=list)
    """Columns of numbers that describe a person, such as age."""
    keep: Names = Field(default_factory=list)
    """Further columns for trials.csv."""
    participants: Text | None = None
    """A table with a row for each participant, whose columns join those of the trials."""
    wide: Names = Field(default_factory=list)
    """The conditions, in files that have a column for each."""

    @property
    def extras(self) -> list[str]:
        """The lab's own columns that are asked for."""
        asked = dict.fromkeys([*self.factors, *self.covariates, *self.keep])
        return [name for name in asked if name not in self.LABELS + self.NUMBERS]

    @property
    def specs(self) -> dict[str, str]:
        """For each of our columns, the file's column or the formula that gives it."""
        return {name: name for name in (*self.LABELS, *self.NUMBERS, *self.extras)} | self.columns

    @property
    def response_columns(self) -> list[str]:
        return [name for name in self.NUMBERS if re.match("response(?!_time)", name)]

    def codes_setting(self, column: str, place: str) -> str:
        """Where the config lists a column's values."""
        return f"{place}.{column}s"

    def on_a_scale(self, trials: Any) -> Any:
        """The trials whose response is a position or a size, and no choice."""
        return trials

    @property
    def lengths(self) -> list[str]:
        """The numbers that share the dataset's unit."""
        return [name for name in self.NUMBERS if name not in self.COUNTERS + self.OTHER_UNITS]

    @property
    def patterns(self) -> list[str]:
        if self.source:
            return [f"{self.source.name}/**/{self.source.select}"]
        return [Path(pattern).expanduser().as_posix() for pattern in self.path or []]

    def path_fields(self, file: str) -> dict[str, str]:
        if not any(re.search(FIELD, pattern) for pattern in self.patterns):
            return {}
        for pattern in self.patterns:
            if (fields := fields_of(Path(file).as_posix(), pattern)) is not None:
                return fields
        raise InputError(
            f"{file} does not fit the fields of its pattern. Rename it, or change `path`."
        )

    def source_columns(self, ours: Iterable[str] | None = None) -> list[str]:
        """The files' columns that these of ours may be made from; by default, all that are used."""
        texts = [self.specs[name] for name in (self.specs if ours is None else ours)]
        for rule in self.exclude if ours is None else []:
            texts += [*rule.where, rule.when or ""]
        return [*chain(texts, *(formulas.column_names(formulas.parse(text)) for text in texts))]

    def missing_in(self, ours: str, theirs: str) -> list[str]:
        """The codes for one column. Trial 999 is a trial, whatever 999 means as a response."""
        general = [
            c for c in self.missing.get("*", []) if not (ours in self.COUNTERS and c.isdigit())
        ]
        named = (
            codes
            for name, codes in self.missing.items()
            if column_key(name) in map(column_key, (ours, theirs))
        )
        return [*chain(general, *named)]

    @field_validator("source", mode="before")
    @classmethod
    def look_up(cls, source: Any) -> Any:
        """Expand `NAME/GLOB` to the pinned source of that name."""
        if not isinstance(source, str):
            return source
        known = bundled(KNOWN_SOURCES)
        name, _, select = source.partition("/")
        if name not in known:
            raise refusal(f'no public source is named "{name}". Use one of: {", ".join(known)}.')
        return {"name": name, **known[name]} | ({"select": select} if select else {})

    @field_validator("simulate", mode="before")
    @classmethod
    def with_defaults(cls, simulate: Any) -> Any:
        return {"true": {}, "false": None}.get(str(simulate).lower(), simulate)

    @model_validator(mode="after")
    def has_one_origin(self) -> Self:
        if [self.path, self.source, self.simulate].count(None) != 2:
            raise refusal("give exactly one of `path`, `source` and `simulate`.")
        refuse_unknown(self.columns, [*self.LABELS, *self.NUMBERS, *self.extras], "columns.")
        refuse_unknown(self.confirmed, self.CHECKS, "confirmed.")
        used = {"*", *map(column_key, [*self.specs, *self.source_columns()])}
        refuse_unknown(
            [name for name in self.missing if column_key(name) not in used],
            self.NUMBERS,
            "missing.",
        )
        for key in OF_FILES:
            if self.simulate and getattr(self, key):
                raise refusal("applies to files, and this dataset is simulated. Remove it.", key)
        return self

    @model_validator(mode="after")
    def factors_can_be_compared(self) -> Self:
        for key in ("factors", "covariates", "keep", "participants", "wide"):
            if getattr(self, key) and "participant" not in self.LABELS:
                raise refusal("applies to participants' trials. Remove it.", key)
        for name in self.factors:
            if name in self.NOT_FACTORS or name in self.response_columns or name in self.covariates:
                raise refusal("this cannot be a factor. Remove it.", f"factors.{name}")
            if self.simulate and name not in self.LABELS:
                raise refusal("a simulation has no such column. Remove it.", f"factors.{name}")
        if labels := [name for name in self.covariates if name in self.LABELS]:
            raise refusal(f"{labels[0]} is a label. List it under `factors`.", "covariates")
        return self
