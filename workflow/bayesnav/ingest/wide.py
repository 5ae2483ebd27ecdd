"""Files with a column for each condition."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from bayesnav.core.errors import InputError
from bayesnav.ingest.sheets import Sheet, column_key


def split_name(column: str, conditions: list[str]) -> tuple[str, str] | None:
    """The condition that a column belongs to, and what the column is called within it.

    >>> split_name("Both", ["both", "dark"]), split_name("dark_x", ["both", "dark"])
    (('both', 'response'), ('dark', 'x'))
    """
    words = re.split(r"[\s_.-]+", column.strip())
    for condition in sorted(conditions, key=len, reverse=True):
        for cut in range(len(words) + 1):
            for own, rest in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
                if "".join(own).casefold() == re.sub(r"[\s_.-]", "", condition).casefold():
                    return condition, "_".join(rest) or "response"
    return None


def by_condition(sheets: Mapping[str, Sheet], conditions: list[str]) -> Iterator[tuple[str, Sheet]]:
    """A sheet for each condition, with its own columns and those that all share."""
    for label, sheet in sheets.items():
        split = {column: split_name(column, conditions) for column in sheet.header}
        for condition in conditions:
            own = {
                found[1]: sheet.columns[column_key(column)]
                for column, found in split.items()
                if found and found[0] == condition
            }
            if not own:
                raise InputError(
                    f'{label} has no column for "{condition}". It has: '
                    f"{', '.join(sheet.header)}.\nCorrect `wide` in config.yaml."
                )
            own["condition"] = [condition] * len(sheet.lines)
            header = [column for column in split if not split[column]] + list(own)
            columns = sheet.columns | {column_key(name): cells for name, cells in own.items()}
            yield f"{label}, {condition}", replace(sheet, header=header, columns=columns)
