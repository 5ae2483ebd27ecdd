"""The sheets of a workbook. Each goes through the reader of text, so both behave alike."""

import csv
import io
from collections.abc import Container
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from bayesnav.core.errors import InputError
from bayesnav.ingest.delimited import (
    HEADER_WITHIN,
    Sheet,
    as_text,
    choose_sheets,
    column_key,
    parse_sheet,
)


def read_workbook(
    path: Path,
    name: str,
    wanted: Container[str],
    header: list[str] | None,
    chosen: list[str] | None,
) -> dict[str, Sheet]:
    try:
        book = CalamineWorkbook.from_path(path)
        pages = {
            title: book.get_sheet_by_name(title, load_merged_cells=False)
            for title in book.sheet_names
        }
    except CalamineError as error:
        raise InputError(
            f"{name} cannot be read as a workbook ({error}). If it is text, rename it to .csv."
        ) from None

    def columns_found(title: str) -> int:
        top = pages[title].to_python(nrows=HEADER_WITHIN)
        found = (
            sum(key in wanted for key in {column_key(str(cell)) for cell in row}) for row in top
        )
        return bool(top) if header else max(found, default=-1)

    sheets = {}
    pages = {title: page for title, page in pages.items() if page.height} or pages
    for title in choose_sheets({title: columns_found(title) for title in pages}, chosen, name):
        text, margin = io.StringIO(), (pages[title].start or (0, 0))[1]
        rows = pages[title].to_python(skip_empty_area=False)  # so that lines are the sheet's rows
        cells = ([as_text(cell).replace("\n", " ") for cell in row[margin:]] for row in rows)
        csv.writer(text, delimiter="\t").writerows(cells)
        label = f"{name}, sheet {title}" if len(pages) > 1 else name
        sheet = sheets[label] = parse_sheet(text.getvalue(), label, wanted, header, "\t")
        sheet.columns.setdefault(column_key("sheet_name"), [title] * len(sheet.lines))
    return sheets
