"""The sheets of a workbook. Each goes through the reader of text, so both behave alike."""

import csv
import io
import re
from collections.abc import Container, Iterable
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from bayesnav.core.errors import InputError
from bayesnav.ingest.delimited import HEADER_WITHIN, parse_sheet
from bayesnav.ingest.sheets import Sheet, as_text, choose_sheets, column_key

Rows = dict[int, dict[int, str]]  # the cells that hold anything, by row and column


def _is_mostly_blank(path: Path) -> bool:
    """Whether a sheet spans far more cells than it stores, as one stray note makes it do."""
    with ZipFile(path) as book:
        for member in book.infolist():
            with book.open(member) as xml:
                corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', xml.read(2000))
            if corner and 26 ** len(corner[1]) * int(corner[2]) > 10 * member.file_size + 10**6:
                return True
    return False


def _filled(rows: Iterable[Iterable[Any]]) -> Rows:
    cells = (
        {place: as_text(cell) for place, cell in enumerate(row) if cell not in (None, "")}
        for row in rows
    )
    return {line: row for line, row in enumerate(cells) if row}


def _pages(path: Path) -> dict[str, Rows]:
    if path.suffix.lower() in (".xlsx", ".xlsm") and _is_mostly_blank(path):
        import openpyxl  # ten times slower, but it never holds the blank cells

        streamed = openpyxl.load_workbook(path, read_only=True, data_only=True)
        pages = {}
        for page in streamed.worksheets:
            page.reset_dimensions()
            pages[page.title] = _filled(
                [None if cell.data_type == "e" else cell.value for cell in row] for row in page.rows
            )
        streamed.close()
        return pages
    book = CalamineWorkbook.from_path(path)
    return {
        title: _filled(
            book.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False)
        )
        for title in book.sheet_names
    }


def _as_text(rows: Rows, named: int) -> str:
    """Without empty columns past the `named` ones. Empty rows stay, so that lines keep count."""
    text, used = io.StringIO(), set().union(*rows.values()) or {0}
    places = sorted(used.union(range(min(used), min(min(used) + named, max(used)))))
    csv.writer(text, delimiter="\t").writerows(
        [rows[line].get(place, "").replace("\n", " ") for place in places] if line in rows else []
        for line in range(max(rows, default=0) + 1)
    )
    return text.getvalue()


def read_workbook(
    path: Path,
    name: str,
    wanted: Container[str],
    header: list[str] | None,
    chosen: list[str] | None,
) -> dict[str, Sheet]:
    try:
        pages = _pages(path)
    except (CalamineError, BadZipFile) as error:
        raise InputError(
            f"{name} cannot be read as a workbook ({error}). If it is text, rename it to .csv."
        ) from None

    def columns_found(rows: Rows) -> int:
        top = islice(rows.values(), HEADER_WITHIN)
        found = (sum(key in wanted for key in set(map(column_key, row.values()))) for row in top)
        return bool(rows) if header else max(found, default=-1)

    sheets, pages = {}, {title: rows for title, rows in pages.items() if rows} or pages
    scores = {title: columns_found(rows) for title, rows in pages.items()}
    for title in choose_sheets(scores, chosen, name):
        label = f"{name}, sheet {title}" if len(pages) > 1 else name
        text = _as_text(pages[title], len(header or []))
        sheet = sheets[label] = parse_sheet(text, label, wanted, header, "\t")
        sheet.columns.setdefault(column_key("sheet_name"), [title] * len(sheet.lines))
    return sheets
