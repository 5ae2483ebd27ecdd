"""What every reader gives: named columns of text, with each row's line number."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import chain

from bayesnav.core.errors import InputError

# Columns that hold a participant's id, by `column_key`, the surest first.
ID_COLUMNS = [
    *("participant", "participantid", "ppid", "subject", "subjectid", "subj", "subjid", "sub"),
    *("subjectnr", "vpcode", "vp", "pid", "prolificpid", "workerid"),
]
PEOPLE_FILE = "the table of participants"  # its name among a dataset's files
UNKNOWN = "CHOOSE"  # in a drafted config
MOST_ROWS = 10_000_000


class _EveryColumn:
    def __contains__(self, key: object) -> bool:
        return bool(key)


EVERY_COLUMN = _EveryColumn()


class NoTrialsError(InputError):
    """A file holds no rows, as when a session was aborted."""


@dataclass
class Sheet:
    header: list[str]
    title_rows: int = 0
    lines: list[int] = field(default_factory=list)
    ragged: list[str] = field(default_factory=list)  # what is wrong with each row, or ""
    columns: dict[str, list[str]] = field(default_factory=dict)
    ids: tuple[str, list[str]] | None = None  # the file's own column of ids: its name and cells


def plain(name: str) -> str:
    """A name without the differences that typing makes: case, outer spaces, Unicode form."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def column_key(name: str) -> str:
    """`start_x`, `Start X` and `StartX` name one column."""
    return re.sub(r"[\s_]", "", plain(name))


def label_key(label: str) -> str:
    """What two spellings of one label share: `Both` is `both`, and `2.0` is `2`."""
    return re.sub(r"^([+-]?\d+)[.,]0+$", r"\1", plain(label).rstrip(".") or label)


def in_natural_order(names: Iterable[str]) -> list[str]:
    """With run-2 before run-10."""
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name))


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
