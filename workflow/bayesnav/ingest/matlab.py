"""The tables, structs and matrices in a .mat file, as columns of text."""

import warnings
from collections.abc import Container, Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import matio
import numpy as np
import pandas as pd
from scipy.sparse import issparse

from bayesnav.core.errors import InputError
from bayesnav.ingest.matrices import sheet_of
from bayesnav.ingest.sheets import EVERY_COLUMN, Sheet, choose_sheets, column_key

Arrays = dict[str, np.ndarray]
MOST_PARTS = 6  # of one trial's vector, which is enough for a pose


class Record(NamedTuple):
    """Arrays that sit side by side: a file's variables, a struct's fields or a table's columns."""

    name: str
    element: int  # its place in an array of structs or cells, from 1
    arrays: Arrays


def _plain(value: Any) -> np.ndarray | None:
    """Numbers or text as an array. A cell array counts if it holds one value in each cell."""
    if isinstance(value, pd.Series | pd.Categorical):
        value = np.asarray(pd.Series(value).astype(object).fillna(""))
    if hasattr(value, "classname") or isinstance(value, pd.DataFrame) or issparse(value):
        return None
    if (array := np.asarray(value)).dtype.names:
        return None
    if array.dtype != object or not any(map(np.ndim, array.flat)):
        return array
    cells = [_plain(cell) for cell in array.flat]
    if any(cell is None or cell.size > 1 for cell in cells):
        return None
    values = [cell.item() if cell is not None and cell.size else "" for cell in cells]
    return np.array(values, object).reshape(array.shape)


def _parts(name: str, cells: np.ndarray, wanted: Container[str]) -> Arrays:
    """Where each trial has a vector, `name_2`. Where it has a matrix, `name_first_2` and
    `name_last_2`, from its first and last row.
    """
    if wanted is EVERY_COLUMN:
        return {}
    places = product({"": 0, "_first": 0, "_last": -1}.items(), range(MOST_PARTS))
    return {
        key: np.array([_number(cell, row, column, not end) for cell in cells.flat])
        for (end, row), column in places
        if column_key(key := f"{name}{end}_{column + 1}") in wanted
        and (end or all(min(np.shape(cell), default=1) <= 1 for cell in cells.flat))
        and all(np.asarray(cell).dtype.kind in "iuf" for cell in cells.flat)
        and (end or max(map(np.size, cells.flat)) <= MOST_PARTS)
    }


def _number(cell: Any, row: int, column: int, is_vector: bool) -> float:
    values = np.ravel(cell) if is_vector or not np.size(cell) else np.atleast_2d(cell)[row]
    return float(values[column]) if column < len(values) else np.nan


def _empty(record: Record) -> list[str]:
    """As `[]` stands for a block that somebody did not run."""
    return [key for key, array in record.arrays.items() if not array.size]


def _count(arrays: Arrays, wanted: Container[str]) -> int:
    return sum(column_key(key) in wanted or column_key(f"{key}_1") in wanted for key in arrays)


def _records(
    name: str, element: int, fields: Mapping[str, Any], wanted: Container[str]
) -> Iterator[Record]:

    def plain(values: Mapping[str, Any]) -> Arrays:
        return {key: array for key in values if (array := _plain(values[key])) is not None}

    yield Record(name, element, arrays := plain(fields))
    for key, value in fields.items():
        if isinstance(value, pd.DataFrame):
            yield Record(key, element, plain(dict(value.items())))
        elif getattr(value, "classname", "") == "table":  # too old for the library to convert
            columns = [column.item() for column in value.properties["varnames"].flat]
            yield Record(
                key, element, plain(dict(zip(columns, value.properties["data"].flat, strict=True)))
            )
        elif key not in arrays and isinstance(value, np.ndarray):
            names = value.dtype.names or ()
            parts = [{n: item[n] for n in names} if names else {key: item} for item in value.flat]
            across = plain({n: value[n] for n in names})
            for field in set(names) - across.keys():
                across |= _parts(field, value[field], wanted)
            if len(parts) > 1 and _count(across, wanted) >= max(_count(plain(parts[0]), wanted), 1):
                yield Record(key, element, across)  # a struct for each trial
                continue
            for place, part in enumerate(parts, 1):
                yield from _records(key, place if len(parts) > 1 else element, part, wanted)


def _matrices(
    records: list[Record], header: list[str], chosen: list[str] | None, name: str
) -> list[Record]:
    matrices = [
        (Record(key, record.element, record.arrays), array)
        for record in records
        for key, array in record.arrays.items()
        if array.ndim == 2 and array.size > 1
    ]
    fitting = {record.name for record, array in matrices if array.shape[1] == len(header)}
    scores = {record.name: record.name in fitting for record, _ in matrices}
    names, result = choose_sheets(scores, chosen, name) if fitting else [], []
    for record, array in matrices:
        if record.name in names or not fitting:
            if array.shape[1] != len(header):
                raise InputError(
                    f"{name}: {record.name} has {array.shape[1]} columns, but `header` names "
                    f"{len(header)}. Name each column, and give a row to each trial."
                )
            result.append(
                record._replace(arrays=record.arrays | dict(zip(header, array.T, strict=True)))
            )
    return result


def read_matlab(
    path: Path,
    name: str,
    wanted: Container[str],
    header: list[str] | None,
    chosen: list[str] | None,
) -> dict[str, Sheet]:
    """With a `header`, plain matrices. Otherwise, columns that have names."""
    named = () if header else wanted
    try:
        with warnings.catch_warnings(action="ignore"):
            everything = list(
                _records("the file's variables", 1, matio.load_from_mat(str(path)), named)
            )
    except Exception as error:  # its parsers raise many kinds
        raise InputError(
            f"{name} cannot be read as a MATLAB file ({error}). Save it as CSV."
        ) from None
    records = _matrices(everything, header, chosen, name) if header else []
    if any(_count(record.arrays, named) for record in everything):
        scores = dict.fromkeys((key for record in everything for key in _empty(record)), 0)
        ranked = sorted(everything, key=lambda record: _count(record.arrays, named))
        scores |= {record.name: _count(record.arrays, named) for record in ranked}
        names = choose_sheets(scores, chosen, name)
        records = [record for record in everything if record.name in names and record.arrays]
    if not records:
        sizes = {
            key: "×".join(map(str, a.shape)) for r in everything for key, a in r.arrays.items()
        }
        raise InputError(
            f"{name} has none of the expected columns. It holds: "
            f"{', '.join(f'{key} ({size})' for key, size in sizes.items())}.\n"
            "Name them under `columns` or, for a plain matrix, name its columns under `header`."
        )
    sheets = {}
    for record in records:
        label = f"{name}, {record.name} {record.element}" if len(records) > 1 else name
        if label in sheets:
            raise InputError(f"{name} holds more than one {record.name}. Save the one to analyse.")
        place = {"sheet_name": np.array(record.name), "element": np.array(record.element)}
        sheets[label] = sheet_of(place | record.arrays, label, wanted)
    return sheets
