"""JSON as jsPsych saves it: a list of trials, each with its own keys."""

import json
import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from bayesnav.core.errors import InputError
from bayesnav.ingest.delimited import decoded, places_of
from bayesnav.ingest.sheets import NoTrialsError, Sheet, refuse_long

NOT_BLANK = re.compile(r"\S")


def _records(text: str) -> Iterator[Any]:
    """Servers such as JATOS write one value after another, a line or a participant at a time."""
    # Numbers stay as typed, like those of a text file.
    decoder, end = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str), 0
    while start := NOT_BLANK.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        value = value.get("trials", [value]) if isinstance(value, dict) else value
        yield from value if isinstance(value, list) else [value]


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return "" if value is None else str(value).strip()


def read_json(path: Path, name: str, wanted: Container[str]) -> Sheet:
    """A trial's place in the list stands for its line. `{"a": {"b": 1}}` gives the column `a.b`."""
    try:
        records = list(_records(decoded(path)))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} cannot be read as JSON ({error}). Export it again.") from None
    if not all(isinstance(record, dict) for record in records):
        raise InputError(f'{name} is no list of trials, such as [{{"response": 1.4}}, …].')
    if not (rows := [dict(_flat(record)) for record in records]):
        raise NoTrialsError(f"{name} holds no trials. Leave it out of `path`.")
    refuse_long(len(rows), name)
    header = list(dict.fromkeys(key for row in rows for key in row))
    columns = {
        key: [_text(row.get(header[place])) for row in rows]
        for key, place in places_of(header, wanted, name).items()
    }
    return Sheet(header, 0, list(range(1, len(rows) + 1)), [""] * len(rows), columns)
