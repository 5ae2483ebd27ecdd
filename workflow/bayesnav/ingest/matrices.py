"""Arrays of numbers, as NumPy and MATLAB save them, as columns of text."""

from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np

from bayesnav.core.errors import InputError
from bayesnav.ingest.delimited import Sheet, column_key


def sheet_of(arrays: Mapping[str, np.ndarray], name: str, wanted: Collection[str]) -> Sheet:
    """A vector is a column, and the matrix `pos` gives the columns `pos_1`, `pos_2`, …"""
    columns = {}
    for key, array in arrays.items():
        values = np.atleast_1d(array.squeeze())
        if values.ndim == 1:
            columns[key] = values
        elif values.ndim == 2:
            columns |= {f"{key}_{place}": column for place, column in enumerate(values.T, 1)}
    used = {key: values for key, values in columns.items() if column_key(key) in wanted}
    if len(lengths := {len(values) for values in used.values()}) > 1:
        sizes = ", ".join(f"{key} has {len(values)}" for key, values in used.items())
        raise InputError(f"{name}: its columns differ in length ({sizes}). Give one value a row.")
    rows = max(lengths, default=0)
    texts = {column_key(key): [*map(_text, values.tolist())] for key, values in used.items()}
    return Sheet(list(columns), 0, list(range(1, rows + 1)), [""] * rows, texts)


def _text(value: object) -> str:
    if isinstance(value, float | bool):
        return "" if np.isnan(value) else repr(float(value)).removesuffix(".0")
    return str(value).strip()


def read_npz(path: Path, name: str, wanted: Collection[str]) -> Sheet:
    try:
        with np.load(path) as saved:
            arrays = dict(saved)
    except Exception as error:  # zipfile, zlib and NumPy raise many kinds
        raise InputError(f"{name} cannot be read as NumPy arrays ({error}).") from None
    return sheet_of(arrays, name, wanted)
