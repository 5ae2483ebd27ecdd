"""Draft a config entry for a file and those like it."""

import glob
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from bayesnav.core.declarations import kinds
from bayesnav.ingest import tracker
from bayesnav.ingest.codes import likely_codes
from bayesnav.ingest.delimited import ROW_NAME
from bayesnav.ingest.guesses import as_numbers, guess_columns
from bayesnav.ingest.layouts import draft_path, words_of
from bayesnav.ingest.patterns import fields_of
from bayesnav.ingest.sheets import UNKNOWN, column_key, label_key

Entry = dict[str, Any]
START = ["start_x", "start_y"]
NOT_MEASURED = ("participant", "group", "condition", "task", "report", "trial")


def _renamed(names: Mapping[str, Any]) -> Entry:
    """Only the names that differ from ours."""
    differ = {k: v for k, v in names.items() if column_key(k) != column_key(str(v))}
    return {"columns": differ} if differ else {}


def _missing(names: Mapping[str, str], table: pd.DataFrame) -> Entry:
    values = {
        ours: as_numbers(table[theirs]).reset_index(drop=True)
        for ours, theirs in names.items()
        if theirs in table and ours not in NOT_MEASURED
    }
    responses = {ours: values.pop(ours) for ours in [*values] if ours.startswith("response")}
    found = {
        ours: [int(code) if code % 1 == 0 else float(code) for code in codes]
        for side, others in ((values, responses), (responses, values))
        for ours, own in side.items()
        if (codes := likely_codes(own, side is responses, others.values))
    }
    return {"missing": found} if found else {}


def _cells(table: pd.DataFrame, names: Mapping[str, str], coded: str) -> pd.DataFrame:
    """For each row: its file, its condition, and its id and group where the files have those."""
    ours = {"id": "participant", "group": "group", "condition": coded}
    cells = pd.DataFrame({k: table[names[v]] for k, v in ours.items() if v in names}, table.index)
    cells = cells.assign(condition=cells.get("condition", "1")).reset_index(names="file")
    cells = cells[(cells != "").all(axis=1)]
    # An id that nobody changed from its default tells nobody apart.
    unchanged = "id" in cells and cells.id.nunique() == 1 < cells.file.nunique()
    return cells.drop(columns="id") if unchanged else cells


def _person(file: Path, path: str) -> str:
    """A field that is left to the user may yet turn out to be a session."""
    fields = fields_of(file.as_posix(), path) or {}
    return str(
        [fields.get("group"), fields.get("participant")] if "participant" in fields else fields
    )


def _trial(table: pd.DataFrame, cells: pd.DataFrame, column: str | None, person: pd.Series) -> str:
    """A column that numbers each person's trials once, or else the order of the rows."""
    keys = cells.drop(columns="file").assign(person=person)
    for name in filter(None, [column, ROW_NAME if ROW_NAME in table else None]):
        numbers = as_numbers(table[name]).to_numpy()[cells.index]
        if pd.notna(numbers).any() and not keys.assign(n=numbers).dropna().duplicated().any():
            return name
    several = cells.file.groupby([keys[key] for key in keys if key != "condition"]).nunique() > 1
    return "100000 * file_number + row_number" if several.any() else "row_number"


def draft_dataset(
    kind: str, needed: list[str], roles: list[str], tables: Mapping[Path, pd.DataFrame]
) -> Entry:
    """`tables` starts with the file that was asked about. `roles` are the coded column's values."""
    words, coded = words_of(list(tables)), needed[0]
    table = pd.concat([tables[file] for file in words.index]).fillna("")
    table.index = words.index.repeat([len(tables[file]) for file in words.index])
    start = START if "condition" in needed and "target_x" in needed else []
    found = guess_columns(["participant", *needed, *start], table)
    found |= guess_columns(["group"], table)
    found = {k: v for k, v in found.items() if v == UNKNOWN or (table[v] != "").any()}
    cells = _cells(table, found, coded)
    path = draft_path(words, cells.drop_duplicates())

    names: Entry = {ours: found.get(ours, UNKNOWN) for ours in ["participant", *needed]}
    names |= {ours: found.get(ours, UNKNOWN) for ours in start if found.keys() & {*start}}
    if "id" not in cells and "{participant}" in path:
        names["participant"] = "participant"
    if not roles and coded not in found:
        names[coded] = 1
    if "trial" in needed:
        person = cells.file.map({file: _person(file, path) for file in words.index})
        names["trial"] = _trial(table, cells, found.get("trial"), person)
    entry = {"kind": kind, "path": path} | _renamed(names) | _missing(found, table)

    values = set(map(label_key, cells.condition.unique()))
    usual = kinds()[kind].settings.model_fields[f"{coded}s"].default if roles else None
    if roles and not values <= {code for role in roles for code in getattr(usual, role)}:
        entry[f"{coded}s"] = {role: role if role in values else UNKNOWN for role in roles}
    if "conflict" in roles and (f"{coded}s" in entry or "conflict" in values):
        entry["conflict"] = {"rotation" if "target_x" in names else "shift": UNKNOWN}
    return entry


def draft_room(file: Path, needed: list[str], table: pd.DataFrame) -> Entry:
    found = guess_columns(needed, table)
    names = {ours: found.get(ours, UNKNOWN) for ours in needed}
    if parts := tracker.body_parts(list(table)):
        names = tracker.in_seconds_and_metres(parts[0])
    track = {"path": glob.escape(file.as_posix())} | _renamed(names) | _missing(found, table)
    return {"observer": UNKNOWN, "shapes": {"room": {"size": [UNKNOWN, UNKNOWN]}}, "track": track}
