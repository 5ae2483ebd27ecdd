"""Guess which of a file's columns is which of ours."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

import pandas as pd

from bayesnav.ingest.numbers import LIST, MISSING, element, elements
from bayesnav.ingest.sheets import ID_COLUMNS, UNKNOWN, column_key

ALIASES = {
    "participant": " ".join([*ID_COLUMNS, "id nsub subno subnum subid proband"]),
    "condition": "cond",
    "trial": "trialnum trialnumber trialindex trialnr trials.thisn nt",
    "stimulus": "stim",
    "target": "targ tar goal targetpos targetposition",
    "response": "resp respond stop end mouse responsepos responseposition pos position",
    "start": "startpos startposition",
    "t": "time timestamp",
    "": "pos position",  # a track's x and y
}


def with_elements(table: pd.DataFrame) -> pd.DataFrame:
    """A column of lists gives way to its elements: each axis of a point, or else the last click."""
    columns = {}
    for name, cells in table.items():
        given = cells[~cells.str.lower().isin(MISSING)]
        if given.empty or not given.iloc[:1000].str.fullmatch(LIST).all():
            columns[name] = cells
            continue
        sizes = {len(elements(cell)) for cell in given}
        places = ["last"]
        if sizes in ({2}, {3}) and not re.search(r"[._ ][xyz]$", name, re.IGNORECASE):
            places = [str(place + 1) for place in range(max(sizes))]
        columns |= {f"{name}_{place}": cells.apply(element, args=(place,)) for place in places}
    return pd.DataFrame(columns)


def as_numbers(cells: pd.Series) -> pd.Series:
    """Roughly, which will do for a guess."""
    return pd.to_numeric(cells.str.replace(",", "."), errors="coerce").astype(float)


def _key(name: str) -> str:
    """`mouse.x_last`, `mouse_1` and `Mouse X` are all `mousex`."""
    name = re.sub(r"_([123])$", lambda place: "xyz"[int(place[1]) - 1], name.removesuffix("_last"))
    return column_key(name).replace(".", "")


def _spread(table: pd.DataFrame, names: Iterable[str]) -> float:
    return max((as_numbers(table[name]).std() for name in names), default=-1)


def _second_axis(found: dict[str, str], table: pd.DataFrame) -> dict[str, str]:
    """Each x's partner. Game engines call it z, and their y is a height, which hardly varies."""
    names = {_key(name): name for name in table}
    stems = {ours[:-1]: _key(name)[:-1] for ours, name in found.items() if ours.endswith("x")}
    by_y, by_z = (
        {f"{ours}y": names[stem + axis] for ours, stem in stems.items() if stem + axis in names}
        for axis in "yz"
    )
    both = by_y.keys() & by_z.keys()
    spread_y, spread_z = (_spread(table, map(by.__getitem__, both)) for by in (by_y, by_z))
    if spread_z > 3 * spread_y:
        return by_y | by_z
    return by_z | by_y | ({} if spread_y > 3 * spread_z else dict.fromkeys(both, UNKNOWN))


def guess_columns(needed: list[str], table: pd.DataFrame) -> dict[str, str]:
    """Exact names and aliases first, and then near ones."""
    free, found = {_key(name): name for name in reversed(list(table))}, {}
    for cutoff in (1, 0.75):
        for ours in (name for name in needed if name not in found and not name.endswith("y")):
            parts = re.fullmatch(r"(?:(.*)_)?([xab])", ours)
            stem, axis = (parts[1] or "", parts[2]) if parts else (ours, "")
            options = [key for key in free if key.endswith(axis)]
            for alias in (stem, *ALIASES.get(stem, "").split()):
                # A wrong id merges or splits people, and short names resemble anything.
                exact = stem in ("participant", "group", "trial", "start") or len(alias) <= 4
                if close := get_close_matches(_key(alias + axis), options, 1, exact or cutoff):
                    found[ours] = free.pop(close[0])
                    break
    return found | _second_axis(found, table)


def holds_many_people(table: pd.DataFrame) -> bool:
    if not (column := guess_columns(["participant"], table).get("participant")):
        return False
    return table[column][table[column] != ""].value_counts(normalize=True).max() < 0.8
