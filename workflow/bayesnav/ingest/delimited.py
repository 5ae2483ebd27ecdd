"""Split one text file into named columns of text, keeping each row's line number."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import chain, islice
from pathlib import Path

from bayesnav.core.errors import InputError

SEPARATORS = "\t;,| "
HEADER_WITHIN = 100  # rows
MOST_ROWS = 10_000_000


class _EveryColumn:
    def __contains__(self, key: object) -> bool:
        return bool(key)


EVERY_COLUMN = _EveryColumn()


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


def as_text(value: object) -> str:
    """A workbook's or an array's value, as it would be typed."""
    if isinstance(value, float | bool):
        return "" if math.isnan(value) else repr(float(value)).removesuffix(".0")
    return str(value).strip()


def refuse_long(rows: int, name: str) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"{name} exceeds the limit of {MOST_ROWS:,} rows. Give one row a trial.")


def choose_sheets(scores: Mapping[str, int], patterns: list[str] | None, name: str) -> list[str]:
    """Those that `sheet` names, or else the one that holds most of the expected columns."""
    if not patterns:
        best = [title for title in scores if scores[title] == max(scores.values())]
        if len(best) > 1:
            raise InputError(
                f"{name} may have trials in: {', '.join(best)}. Name those to read under `sheet` "
                '(for inspect, with --sheet), or give "*" for all.'
            )
        return best
    matches = [
        [
            title
            for title in scores
            if plain(title) == plain(p) or fnmatchcase(plain(title), plain(p))
        ]
        for p in patterns
    ]
    if [] in matches:
        raise InputError(
            f'{name} has no "{patterns[matches.index([])]}". It has: {", ".join(scores)}. '
            "Correct `sheet` in config.yaml."
        )
    return list(dict.fromkeys(chain(*matches)))


def read_sheet(path: Path, name: str, wanted: Container[str], header: list[str] | None) -> Sheet:
    """Read the `wanted` columns that the file has. `header` names those of a headerless file."""
    from bs4 import UnicodeDammit  # slow to import, and most jobs read no raw file

    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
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
        raise InputError(f"{name} is empty. Export it again, or leave it out of `path`.")
    refuse_long(max(text.count("\n"), text.count("\r")), name)
    separator, title_rows = _find_table(text, wanted, header, marks)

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
            "named. Name every field. If these are R's row names, save with row.names = FALSE."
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


def _find_table(
    text: str, wanted: Container[str], header: list[str] | None, marks: str
) -> tuple[str, int]:
    """The separator, and the number of title rows, that show most of the expected columns."""
    start = text[:1_000_000]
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


def _places(header: list[str], wanted: Container[str], name: str) -> dict[str, int]:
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
