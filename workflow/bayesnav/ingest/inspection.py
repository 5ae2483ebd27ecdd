"""Show how a file is read, and draft a config entry for it."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pandas as pd
import yaml

from bayesnav.core.declarations import Layout, kinds
from bayesnav.core.errors import InputError
from bayesnav.ingest import tracker
from bayesnav.ingest.drafts import Entry, draft_dataset, draft_room
from bayesnav.ingest.files import match_files
from bayesnav.ingest.guesses import guess_columns, holds_many_people, with_elements
from bayesnav.ingest.layouts import from_study, neighbours
from bayesnav.ingest.numbers import MISSING
from bayesnav.ingest.patterns import fields_of
from bayesnav.ingest.readers import read_file
from bayesnav.ingest.sheets import EVERY_COLUMN, UNKNOWN, Sheet, column_key

KINDS = {name: kind.layouts for name, kind in kinds().items() if kind.layouts}
KINDS["track"] = [Layout("t x y")]  # of an entry under `rooms`
NUMBER = re.compile(r"[-+−]?[\d.,]+([eE][-+]?\d+)?")
FEW, WIDEST = 8, 40  # values of a column to show, and characters of each
# Each is shown where its key is in the draft.
ADVICE = {
    f"{{{UNKNOWN}": "In `path`, name each such field participant, group or session.",
    f"participant: {UNKNOWN}": "The participant is a column, or file_name if a file is one person.",
    "{group}": "Each {group} is analysed apart. If they are one person's sittings, say {session}.",
    "condition: 1": "`condition: 1` says that there is only one. If not, name the column.",
    "kind: psychometric": "For two cues, add `conditions: {cue_a: …, cue_b: …, combined: …}`.",
    "row_number": "Check that the rows, and a person's files by name, are in the trials' order.",
    "_last": "Of a list, _last takes the last element, and _1 the first.",
    "missing:": "The values under `missing` look like codes. Remove any that was really measured.",
    "CHOOSE_FPS": tracker.UNKNOWNS,
}


def _describe(values: list[str]) -> str:
    given = [value for value in values if value.lower() not in MISSING]
    distinct = list(dict.fromkeys(given))
    text = [value for value in distinct if not NUMBER.fullmatch(value)]
    shown = ", ".join(value[:WIDEST] for value in distinct[:FEW]) + (
        ", …" if len(distinct) > FEW else ""
    )
    sort = "text" if text else "numbers"
    if 0 < len(text) <= len(distinct) / 2:
        sort = f'numbers, but also "{text[0]}"'
    empty = f" ({len(values) - len(given)} empty or NA)" if given != values else ""
    return f"{sort}: {shown}{empty}"


def _table(sheet: Sheet) -> pd.DataFrame:
    """The columns that have a value for each row."""
    names = (name for name in sheet.header if name not in ("", "sheet_name", "element"))
    columns = {n: sheet.columns[column_key(n)] for n in names if column_key(n) in sheet.columns}
    return pd.DataFrame(columns, dtype=object)


def _overview(label: str, sheet: Sheet, sheets: int) -> list[str]:
    table = _table(sheet)
    title = f", below {sheet.title_rows} title row(s)" if sheet.title_rows else ""
    faults = zip(sheet.lines, sheet.ragged, strict=True)
    others = set(sheet.header) - {*table, "", "sheet_name", "element"}
    return [
        f"{label}: {len(sheet.lines):,} rows{title}.",
        *[f"It is the longest of {sheets} sheets."] * (sheets > 1),
        *[f"Line {line} is a {fault}." for line, fault in faults if fault][:3],
        "",
        table.head().to_string(index=False, max_colwidth=WIDEST),
        "",
        *(f"{name}: {_describe(values.tolist())}" for name, values in table.items()),
        *(f"{name}: of another length" for name in sorted(others)),
    ]


def _guess_kind(table: pd.DataFrame, kind: str | None) -> tuple[str, list[str]]:
    """The kind, and its set of columns, that the file has most of and lacks least of."""

    def fit(option: tuple[str, Layout]) -> float:
        name, needed = option[0], option[1].columns.split()
        if name == "track" and tracker.body_parts(list(table)):
            return float("inf")
        found = guess_columns(needed, table)
        if option[1].is_choice and needed[0] in found:
            values = set(table[found[needed[0]]]) - {""}
            return len(found) + 1.5 if 2 <= len(values) <= 3 else -1
        return len(found) - len(set(needed) - {*found, "trial"}) / 2 - 2 * (name == "track")

    name, layout = max(
        ((name, own) for name in ([kind] if kind else KINDS) for own in KINDS[name]), key=fit
    )
    return name, layout.columns.split()


def _with_neighbours(
    file: Path, table: pd.DataFrame, read: Callable[[Path], pd.DataFrame]
) -> dict[Path, pd.DataFrame]:
    """This file's table, and those of the files around it that have nearly all of its columns."""
    tables, seen = {file: table}, {file}
    for files in neighbours(file):
        for other in sorted(set(files) - seen):
            with suppress(InputError):
                if table.columns.isin((own := read(other)).columns).mean() > 0.8 and len(own):
                    tables[other] = own
        seen.update(files)
    return tables


def _as_config(section: str, file: Path, entry: Entry, remarks: list[str]) -> list[str]:
    name = re.sub(r"\W+", "_", file.stem).strip("_")[:60]
    # Where there is a file for each person, this one's name is that person's.
    name = name if name and not re.search(r"[{*]", entry.get("path", "")) else "my_lab"
    drafted = yaml.safe_dump(
        {section: {name: entry}},
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=200,
    )
    comments = [f"For config.yaml. Check each guess, and replace each {UNKNOWN}.", *remarks]
    comments += [advice for key, advice in ADVICE.items() if key in drafted]
    return [*(f"# {comment}" for comment in comments), drafted]


def inspect(file: Path, kind: str | None = None, sheet: str | None = None) -> str:
    if not file.is_file():
        raise InputError(f"{file} is not a file.")
    match_files("inspect", [str(file := from_study(file))])  # refuses one past the limits
    settings: Entry = {"sheet": sheet} if sheet else {}

    def longest(path: Path) -> tuple[str, Sheet, int]:
        header, chosen = settings.get("header"), [sheet] if sheet else None
        sheets = read_file(path, path.name, EVERY_COLUMN, header, chosen)
        return *max(sheets.items(), key=lambda item: len(item[1].lines)), len(sheets)

    def read(path: Path) -> pd.DataFrame:
        return with_elements(_table(longest(path)[1]))

    label, shown, count = longest(file)
    if 2 * sum(bool(NUMBER.fullmatch(name)) for name in shown.header) > len(shown.header):
        settings["header"] = [f"column_{place + 1}" for place in range(len(shown.header))]
        label, shown, count = longest(file)
    if (table := with_elements(_table(shown))).empty:
        raise InputError(f"{file} holds no column of values. Choose another file, or --sheet.")
    kind, needed = _guess_kind(table, kind)
    if kind == "track":
        entry = draft_room(file, needed, table)
        entry["track"] |= settings
        config = _as_config("rooms", file, entry, ["The observer is rats or people. Give metres."])
    else:
        tables = _with_neighbours(file, table, read)
        # Beside a file of many people, the others are likely to be other experiments or versions.
        chosen = {file: table} if holds_many_people(table) else tables
        entry = draft_dataset(kind, needed, KINDS[kind][0].codes.split(), chosen) | settings
        left = [path for path in tables if fields_of(path.as_posix(), entry["path"]) is None]
        remarks = [f"`path` matches {len(tables) - len(left)} file(s) like this one."] * (
            len(tables) > 1
        )
        remarks += [f"It leaves out {len(left)}, such as {path}." for path in left[:1]]
        config = _as_config("datasets", file, entry, remarks)
    lines = [*_overview(label, shown, count), "", *config]
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", "?", "\n".join(lines))
