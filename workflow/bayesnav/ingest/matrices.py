"""Arrays as NumPy and MATLAB save them, as columns of text."""

from collections.abc import Container, Mapping
from pathlib import Path

import numpy as np

from bayesnav.core.errors import InputError
from bayesnav.ingest.sheets import EVERY_COLUMN, Sheet, as_text, column_key, refuse_long


def sheet_of(arrays: Mapping[str, np.ndarray], name: str, wanted: Container[str]) -> Sheet:
    """A vector is a column, a single value fills one, and the matrix `pos` gives `pos_1`, …"""
    columns = {}
    for key, array in arrays.items():
        values = np.atleast_1d(array.squeeze())
        if values.ndim == 1:
            columns[key] = values
        elif values.ndim == 2 and values.shape[1] <= 1000:
            columns |= {f"{key}_{place}": column for place, column in enumerate(values.T, 1)}
    used = {key: values for key, values in columns.items() if column_key(key) in wanted}
    if wanted is EVERY_COLUMN:  # only a look at the file, so the longest arrays will do
        longest = max(map(len, used.values()), default=1)
        used = {key: values for key, values in used.items() if len(values) in (1, longest)}
    if len({len(values) for values in used.values()} - {1}) > 1:
        sizes = ", ".join(f"{key} has {len(values)}" for key, values in used.items())
        raise InputError(f"{name}: its columns differ in length ({sizes}). Give one value a row.")
    refuse_long(rows := max(map(len, used.values()), default=0), name)
    texts = {
        column_key(key): [*map(as_text, values.tolist())] * (rows // max(len(values), 1))
        for key, values in used.items()
    }
    return Sheet(list(columns), 0, list(range(1, rows + 1)), [""] * rows, texts)


def read_npz(path: Path, name: str, wanted: Container[str]) -> Sheet:
    try:
        with np.load(path) as saved:
            arrays = dict(saved)
    except Exception as error:  # zipfile, zlib and NumPy raise many kinds
        raise InputError(f"{name} cannot be read as NumPy arrays ({error}).") from None
    return sheet_of(arrays, name, wanted)
