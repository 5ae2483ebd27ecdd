"""The one MATLAB table in a .mat file, as columns of text."""

from collections.abc import Collection
from pathlib import Path

from bayesnav.core.errors import InputError
from bayesnav.ingest.delimited import Sheet, column_key


def read_matlab_table(path: Path, name: str, wanted: Collection[str]) -> Sheet:
    import matio  # slow to import, and few studies need it

    cure = "Save it as CSV, with writetable."
    try:
        variables = matio.load_from_mat(str(path), raw_data=True)
    except Exception as error:  # its parsers raise many kinds
        raise InputError(f"{name} cannot be read as a MATLAB file ({error}). {cure}") from None
    tables = [v.properties for v in variables.values() if getattr(v, "classname", "") == "table"]
    if len(tables) != 1:
        raise InputError(f"{name} holds {len(tables)} MATLAB tables, not one. {cure}")
    rows = int(tables[0]["nrows"].item())
    sheet = Sheet([column.item() for column in tables[0]["varnames"].flat])
    sheet.lines, sheet.ragged = list(range(1, rows + 1)), [""] * rows
    for column, values in zip(sheet.header, tables[0]["data"].flat, strict=True):
        if column_key(column) in wanted:
            if getattr(values, "shape", None) != (rows, 1) or values.dtype.kind not in "biuf":
                raise InputError(f'{name}: column "{column}" is not one number a row. {cure}')
            cells = (repr(float(value)).removesuffix(".0") for value in values.flat)
            sheet.columns[column_key(column)] = ["" if cell == "nan" else cell for cell in cells]
    return sheet
