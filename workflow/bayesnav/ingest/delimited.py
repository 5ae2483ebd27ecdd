"""Split one text file into named columns of text, keeping each row's line number."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from bs4 import UnicodeDammit

from bayesnav.core.errors import InputError

SEPARATORS = "\t;,| "
HEADER_WITHIN = 100  # rows


@dataclass
class Sheet:
    header: list[str]
    title_rows: int = 0
    lines: list[int] = field(default_factory=list)
    ragged: list[str] = field(default_factory=list)  # what is wrong with each row, or ""
    columns: dict[str, list[str]] = field(default_factory=dict)


def plain(name: str) -> str:
    """A name without the differences that typing makes: case, outer spaces, Unicode form."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def column_key(name: str) -> str:
    """`start_x`, `Start X` and `StartX` name one column."""
    return re.sub(r"[\s_]", "", plain(name))


def code(label: str) -> str:
    """What two spellings of one label share: `Both` is `both`, and `2.0` is `2`."""
    return re.sub(r"^([+-]?\d+)[.,]0+$", r"\1", plain(label))


def read_sheet(path: Path, name: str, wanted: Collection[str], header: list[str] | None) -> Sheet:
    """Read the `wanted` columns that the file has. `header` names those of a headerless file."""
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"]).unicode_markup
    if not text or text.isspace():
        raise InputError(f"{name} is empty. Export it again, or leave it out of `path`.")
    if "\0" in text:
        raise InputError(f"{name} is not plain text. If it is a workbook, save it as CSV.")
    separator, title_rows = _find_table(text, wanted, header)

    def rows(skip: int) -> Iterator[tuple[int, list[str]]]:
        return islice(_split(text, separator, name), skip, None)

    above = 0 if header else title_rows + 1
    sheet = Sheet(header or [cell.strip() for cell in next(rows(title_rows))[1]], title_rows)
    places = _places(sheet.header, wanted, name)
    sheet.columns = {column: [] for column in places}
    widths = Counter(len(row) for _, row in islice(rows(above), HEADER_WITHIN))
    if not widths:
        raise InputError(f"{name} has a header but no trials. Leave it out of `path`.")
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
            "named. "
            "Name every field. If these are R's row names, save with row.names = FALSE."
        )
    return sheet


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


def _find_table(text: str, wanted: Collection[str], header: list[str] | None) -> tuple[str, int]:
    """The separator, and the number of title rows, that show most of the expected columns."""
    start = text[:1_000_000]
    tops = {
        mark: [row for _, row in islice(_split(start, mark), HEADER_WITHIN)] for mark in SEPARATORS
    }

    def fit(mark: str, index: int) -> tuple[int, ...]:
        row = tops[mark][index]
        if header:
            return -abs(len(row) - len(header)), 0
        found = len({column_key(cell) for cell in row}.intersection(wanted))
        return found, len(row) if re.search(r"[^\W\d]", row[0]) and mark != " " else 0

    places = [(mark, index) for mark, top in tops.items() for index in range(len(top))]
    separator, index = max(places, key=lambda place: fit(*place))
    return separator, 0 if header else index


def _places(header: list[str], wanted: Collection[str], name: str) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, column in enumerate(map(column_key, header)):
        if column in places:
            raise InputError(f'{name} has two columns named "{header[place]}". Rename one.')
        if column in wanted:
            places[column] = place
    return places
