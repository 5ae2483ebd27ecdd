"""Read a dataset's files, whatever their formats. Only ingestion imports this."""

import logging
from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from statistics import median

from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice
from bayesnav.ingest.delimited import read_sheet
from bayesnav.ingest.raw import ELEMENT, RawTable
from bayesnav.ingest.records import read_json
from bayesnav.ingest.settings import Dataset
from bayesnav.ingest.sheets import (
    EVERY_COLUMN,
    ID_COLUMNS,
    PEOPLE_FILE,
    NoTrialsError,
    Sheet,
    column_key,
    in_natural_order,
    label_key,
    refuse_long,
)
from bayesnav.ingest.wide import by_condition


def read_file(
    path: Path,
    name: str,
    wanted: Container[str],
    header: list[str] | None,
    chosen: list[str] | None,
) -> dict[str, Sheet]:
    """The libraries for other formats are slow to import, and few studies need them."""
    match path.suffix.lower():
        case ".mat":
            from bayesnav.ingest.matlab import read_matlab

            return read_matlab(path, name, wanted, header, chosen)
        case ".xlsx" | ".xls" | ".xlsm" | ".ods":
            from bayesnav.ingest.workbooks import read_workbook

            return read_workbook(path, name, wanted, header, chosen)
        case ".npz":
            from bayesnav.ingest.matrices import read_npz

            return {name: read_npz(path, name, wanted)}
        case ".json" | ".jsonl":
            return {name: read_json(path, name, wanted)}
    return {name: read_sheet(path, name, wanted, header)}


def _add_columns(sheet: Sheet, name: str, number: int, dataset: Dataset) -> None:
    """What the file's name and the rows' order say. An id in the path overrides the file's own."""
    rows = len(sheet.lines)
    if key := next((key for key in ID_COLUMNS if key in sheet.columns), None):
        sheet.ids = next(n for n in sheet.header if column_key(n) == key), sheet.columns[key]
    sheet.columns.setdefault(column_key("file_name"), [Path(name).stem] * rows)
    sheet.columns.setdefault(column_key("file_number"), [str(number)] * rows)
    if column_key("row_number") in map(column_key, dataset.source_columns()):
        sheet.columns.setdefault(column_key("row_number"), [str(n + 1) for n in range(rows)])
    for field, value in dataset.path_fields(name).items():
        key = column_key(field)
        own = set(map(label_key, set(sheet.columns.get(key, []))))
        if key not in ID_COLUMNS and own - {"", label_key(value)}:
            raise InputError(
                f'{name}: its path gives {field} "{value}", but its column of that name disagrees. '
                "Give the field another name, and choose between them under `columns`."
            )
        sheet.columns[key] = [value] * rows
        sheet.header = list(dict.fromkeys([*sheet.header, field]))


def _keys(names: list[str]) -> set[str]:
    """Of these columns, and of the lists whose elements they may be."""
    lists = [found[1] for name in names if (found := ELEMENT.fullmatch(name))]
    return set(map(column_key, names + lists)) - {""}


def _aborted(sheets: Mapping[str, Sheet], dataset: Dataset) -> Iterator[str]:
    """PsychoPy writes no column for a response before the first one is given."""
    keys = _keys(dataset.source_columns(dataset.response_columns))
    answered = {name: len(s.lines) for name, s in sheets.items() if keys & s.columns.keys()}
    for name, sheet in sheets.items():
        if answered and name not in answered and len(sheet.lines) < median(answered.values()) / 4:
            yield name


def read_files(files: Mapping[str, Path], dataset: Dataset) -> RawTable:
    wanted = {*_keys(dataset.source_columns()), *ID_COLUMNS}
    in_files = EVERY_COLUMN if dataset.wide else wanted
    files = dict(files)
    people = files.pop(PEOPLE_FILE, None)
    numbers = {name: number for number, name in enumerate(in_natural_order(files), 1)}
    sheets: dict[str, Sheet] = {}
    empty: dict[str, NoTrialsError] = {}
    origins, rows = {}, 0
    for name, path in files.items():
        try:
            own = read_file(path, name, in_files, dataset.header, dataset.sheet)
        except NoTrialsError as error:
            if dataset.sheet:  # its other sheets would be lost with it
                raise
            empty[name], own = error, {}
        for sheet in own.values():
            _add_columns(sheet, name, numbers[name], dataset)
        for label, sheet in by_condition(own, dataset.wide) if dataset.wide else own.items():
            sheets[label], origins[label] = sheet, name
            refuse_long(rows := rows + len(sheet.lines), "The dataset")
    if not sheets:
        raise next(iter(empty.values()))
    skipped = dict.fromkeys([*empty, *_aborted(sheets, dataset)])
    raw = RawTable({name: s for name, s in sheets.items() if name not in skipped}, origins, dataset)
    if skipped:
        text = f"Skipped {len(skipped)} file(s) with no trials, as an aborted session leaves."
        raw.notices.append(Notice(text, files=", ".join(skipped)))
    for label, sheet in raw.sheets.items():
        if sheet.title_rows:
            logging.warning("%s: skipped %d row(s) above the header.", label, sheet.title_rows)
    if people:
        table = read_file(people, str(people), wanted, None, None)
        raw.join(RawTable(table, dict.fromkeys(table, str(people)), dataset))
    return raw
