"""The tables, structs and matrices in a .mat file, as columns of text."""

import warnings
from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import matio
import numpy as np
import pandas as pd
from scipy.sparse import issparse

from bayesnav.core.errors import InputError
from bayesnav.ingest.matrices import sheet_of
from bayesnav.ingest.sheets import Sheet, choose_sheets, column_key

Arrays = dict[str, np.ndarray]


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


def _records(name: str, element: int, fields: Mapping[str, Any], found: Any) -> Iterator[Record]:
    """`found` counts the expected columns among some arrays."""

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
            if len(parts) > 1 and found(across) >= max(found(plain(parts[0])), 1):
                yield Record(key, element, across)  # a struct for each trial
                continue
            for place, part in enumerate(parts, 1):
                yield from _records(key, place if len(parts) > 1 else element, part, found)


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

    def found(arrays: Arrays) -> int:
        return (
            0
            if header
            else sum(
                column_key(key) in wanted or column_key(f"{key}_1") in wanted for key in arrays
            )
        )

    try:
        with warnings.catch_warnings(action="ignore"):
            everything = list(
                _records("the file's variables", 1, matio.load_from_mat(str(path)), found)
            )
    except Exception as error:  # its parsers raise many kinds
        raise InputError(
            f"{name} cannot be read as a MATLAB file ({error}). Save it as CSV."
        ) from None
    records = _matrices(everything, header, chosen, name) if header else []
    if any(found(record.arrays) for record in everything):
        scores = {
            r.name: found(r.arrays) for r in sorted(everything, key=lambda r: found(r.arrays))
        }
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
