"""The base of every section of config.yaml."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError


def refusal(message: str, key: str | None = None) -> PydanticCustomError:
    """A validation error in our own words, optionally placed at a key of the current section."""
    return PydanticCustomError("refusal", "{message}", {"key": key, "message": message})


def refuse_unknown(given: Iterable[Any], known: Iterable[str], section: str = "") -> None:
    known = list(known)
    for key in map(str, given):
        if key not in known:
            guess = "".join(f' Did you mean "{k}"?' for k in get_close_matches(key, known, n=1))
            raise refusal(
                f"unknown key.{guess} The keys here are: {', '.join(known)}.", section + key
            )


def as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Text = Annotated[str, Field(min_length=1)]
Share = Annotated[float, Field(ge=0, le=1)]
OneOrMore = Annotated[list[Text], BeforeValidator(as_list), Field(min_length=1)]


class Settings(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def only_known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        refuse_unknown(given, cls.model_fields)
        # A key whose entries are all commented out has no value, and takes its default.
        return {key: value for key, value in given.items() if value is not None}


class Codes(Settings):
    """For each of a kind's own names, the values that stand for it in the files."""

    @model_validator(mode="after")
    def are_distinct(self) -> Self:
        owners: dict[str, str] = {}
        for condition, values in self:
            for value in values:
                if (owner := owners.setdefault(value.casefold(), condition)) != condition:
                    raise refusal(
                        f'"{value}" also stands for {owner}. Give each its own.', condition
                    )
        return self


class CueNames(Settings):
    cue_a: Text = "Cue A"
    """For figures and reports."""
    cue_b: Text = "Cue B"
    """Likewise."""
