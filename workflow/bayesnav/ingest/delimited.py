"""Split one text file into named columns of text, keeping each row's line number."""

import csv
import io
import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path

from bs4 import UnicodeDammit

from bayesnav.core.errors import InputError
from bayesnav.ingest.sheets import EVERY_COLUMN, NoTrialsError, Sheet, column_key, refuse_long
from bayesnav.ingest.tracker import PLAIN, tracker_header

SEPARATORS = "\t;,| "
HEADER_WITHIN = 100  # rows
ROW_NAME = "row_name"  # for the first column, where R or pandas left it unnamed
csv.field_size_limit(2**31 - 1)  # jsPsych keeps a whole mouse track in one cell


def decoded(path: Path) -> str:
    return UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def read_sheet(path: Path, name: str, wanted: Container[str], header: list[str] | None) -> Sheet:
    """Read the `wanted` columns that the file has. `header` names those of a headerless file."""
    text = decoded(path)
    if "\0" in text:
        raise InputError(
            f"{name} is not plain text. Save it as CSV, or end its name in .xlsx, .xls or .mat if "
            "it is one of those."
        )
    return parse_sheet(text, name, wanted, header)


def parse_sheet(
    text: str, name: str, wanted: Container[str], header: list[str] | None, marks: str = SEPARATORS
) -> Sheet:
    if not re.search(r'[^\s;,|"]', text):
        raise NoTrialsError(f"{name} is empty. Export it again, or leave it out of `path`.")
    refuse_long(max(text.count("\n"), text.count("\r")), name)
    separator, title_rows = _find_table(text, wanted, header, marks)

    def rows(skip: int) -> Iterator[tuple[int, list[str]]]:
        return islice(_split(text, separator, name), skip, None)

    top = [row for _, row in islice(rows(0), HEADER_WITHIN + title_rows)]
    second_names = []
    if header:
        sheet, above = Sheet(header), 0
    elif tracked := tracker_header(top):
        sheet, above = Sheet(tracked[0]), tracked[1]
        second_names = PLAIN if len(sheet.header) == len(PLAIN) else []
    else:
        sheet, above = Sheet(_header(top[title_rows:]), title_rows), title_rows + 1
    places = places_of(sheet.header, wanted, name) | places_of(second_names, wanted, name)
    sheet.columns = {column: [] for column in places}
    widths = Counter(len(row) for _, row in islice(rows(above), HEADER_WITHIN))
    if not widths:
        raise NoTrialsError(f"{name} has a header but no trials. Leave it out of `path`.")
    # Some programs end every row, or the header alone, with a separator.
    named = max(place for place, column in enumerate(sheet.header, 1) if column)
    usual = widths.most_common(1)[0][0]
    for line, row in rows(above):
        padded = len(row) == usual >= named and not "".join(row[named:]).strip()
        whole = padded or len(row) == len(sheet.header)
        sheet.lines.append(line)
        sheet.ragged.append("" if whole else f"ragged row: {len(row)} fields, not {named}")
        for column, place in places.items():
            sheet.columns[column].append(row[place].strip() if whole else "")
    if all(sheet.ragged):
        raise InputError(
            f"{name}, line {sheet.lines[0]}: rows have {usual} fields, but {named} columns are "
            "named. Name every field."
        )
    return sheet


def _header(rows: list[list[str]]) -> list[str]:
    """R's write.table leaves the row numbers out of the header, and write.csv leaves a blank."""
    names, *below = ([cell.strip() for cell in row] for row in rows)
    numbered = len({row[0] for row in below if row[0].isdigit()}) == len(below) > 0
    if numbered and all(len(row) == len(names) + 1 for row in below) and any(r[-1] for r in below):
        return [ROW_NAME, *names]
    return [names[0] or ROW_NAME, *names[1:]]


def _split(text: str, separator: str, name: str = "") -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything. Quoting must be sound once there is a `name` to blame."""
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=bool(name))
    line = 1
    try:
        for row in reader:
            if "".join(row).strip():
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        if name:
            raise InputError(f"{name}, line {line}: {error}. Check its quotes.") from None


def _find_table(
    text: str, wanted: Container[str], header: list[str] | None, marks: str
) -> tuple[str, int]:
    """The separator, and the number of title rows, that show most of the expected columns."""
    start = text[:5_000_000]
    tops = {mark: [row for _, row in islice(_split(start, mark), HEADER_WITHIN)] for mark in marks}

    def fit(mark: str, index: int) -> tuple[float, ...]:
        row = tops[mark][index]
        if header:
            return -abs(len(row) - len(header)), 0
        if wanted is EVERY_COLUMN:  # the first row that is as wide as most, and holds most
            widths = Counter(map(len, tops[mark]))
            usual, count = widths.most_common(1)[0]
            full = sum(map(bool, row)) > usual / 2 and abs(len(row) - usual) <= 1
            named = any(re.search(r"[^\W\d]", cell) for cell in tops[mark][0])
            return full and usual > 1, count / len(tops[mark]), named or mark != ",", -index
        found = sum(key in wanted for key in {column_key(cell) for cell in row})
        return found, len(row) if re.search(r"[^\W\d]", row[0]) and mark != " " else 0

    places = [(mark, index) for mark, top in tops.items() for index in range(len(top))]
    separator, index = max(places, key=lambda place: fit(*place))
    return separator, 0 if header else index


def places_of(header: list[str], wanted: Container[str], name: str) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, column in enumerate(map(column_key, header)):
        # A look at a file may take its first row of numbers for a header.
        if column in places and not (
            wanted is EVERY_COLUMN and re.fullmatch(r"[-+\d.,e]+", column)
        ):
            raise InputError(f'{name} has two columns named "{header[place]}". Rename one.')
        if column in wanted:
            places[column] = place
    return places
