"""Draft a `path` with fields, from a file's name, its folders and the files beside it."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.ingest.files import match_files
from bayesnav.ingest.identity import DATE, SESSION
from bayesnav.ingest.sheets import UNKNOWN

AN_ID = r"(p|pp|s|sub|subj|subject|vp|participant|id)?[-_ ]?\d+"
NAMED_ID = rf"(?=\D){AN_ID}"  # P01, but no bare 1
OWN_FOLDER = rf"{AN_ID}|(sub|ses)-.+|beh|func"  # of one person, or of one of their sessions
UNKNOWN_FIELD = f"{{{UNKNOWN}}}"
MOST_LEVELS = 4  # of folders to climb
# The words of a path, and what stands between them. A date is one word, and so is `run-2`.
WORD = re.compile(rf"({DATE}|(?:{SESSION})(?![^-_ ./])|[^-_ ./]+)", re.IGNORECASE)


def _is(pattern: str, words: pd.Series) -> bool:
    return all(re.fullmatch(pattern, word, re.IGNORECASE) for word in words)


def neighbours(file: Path) -> Iterator[list[Path]]:
    """Files of this type and depth, from ever further up. Only a study is searched to its top."""
    in_study = not file.is_absolute()
    for level, folder in enumerate(file.parents[: MOST_LEVELS + 1]):
        try:
            pattern = Path(glob.escape(str(folder)), *"*" * level, f"*{file.suffix}")
            yield match_files("inspect", [str(pattern)])
        except InputError:  # past the limits
            return
        below_top = in_study and len(folder.parts) > 1 and ".." not in folder.parts
        if not (below_top or re.fullmatch(OWN_FOLDER, folder.name, re.IGNORECASE)):
            return


def from_study(file: Path) -> Path:
    """Paths in a config start from the study's folder."""
    whole = Path(os.path.abspath(file))  # noqa: PTH100 (a link keeps its name)
    return whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else file


def words_of(files: list[Path]) -> pd.DataFrame:
    """A row for each file that is named like the first. Its odd columns hold the words."""
    split = {file: WORD.split(file.as_posix()) for file in files}
    alike = {file: parts for file, parts in split.items() if parts[::2] == split[files[0]][::2]}
    return pd.DataFrame(alike.values(), list(alike), dtype=object)


def _follows(values: pd.Series, keys: list[pd.Series]) -> bool:
    return values.groupby(keys).nunique().max() == 1


def _after_sub(words: pd.DataFrame, place: int) -> bool:
    """As BIDS marks an id."""
    return place > 2 and "".join(words.iloc[0, place - 2 : place]) == "sub-"


def _id_place(words: pd.DataFrame, varying: list[int], ids: pd.Series | None) -> int | None:
    """The word that goes with the files' own ids or, without those, looks most like an id."""
    if ids is not None:
        same = (p for p in varying if _follows(words[p], [ids]) and _follows(ids, [words[p]]))
        return next(same, None)
    if marked := [place for place in words if _after_sub(words, place)]:
        return marked[0]
    if varying:
        return max(
            varying,
            key=lambda p: (*(_is(a, words[p]) for a in (NAMED_ID, AN_ID)), words[p].nunique()),
        )
    in_name = (p for p in words if "/" not in "".join(words.iloc[0, p:]))
    return next((p for p in in_name if _is(NAMED_ID, words[p])), None)


def _role(word: pd.Series, keys: list[pd.Series], cells: pd.DataFrame) -> str:
    """What to write for a word that varies, beside the `keys` that already tell people apart."""
    if "group" in cells:
        return "*"
    people = word.groupby(keys).first()
    is_name = not _is(r"\d+", word) and word.nunique() <= cells.file.nunique() / 2
    if _follows(word, keys):  # it tells no more people apart, but may sort them
        return "{group}" if is_name and people.value_counts().min() > 1 else "*"
    if _follows(word, [*keys, cells.condition]):  # a file for each condition
        return "*"
    return "{group}" if is_name else UNKNOWN_FIELD


def draft_path(words: pd.DataFrame, cells: pd.DataFrame) -> str:
    """`cells` has each `file`'s conditions, and its own `id` and `group` if it has such columns.

    A word that may tell two people apart never becomes a `*`.
    """
    pattern, varying = words.iloc[0].map(glob.escape), []
    for place in words.columns[words.nunique() > 1]:
        if _is(DATE, words[place]):
            pattern[place] = "*"
        elif re.match(SESSION, "".join(words.iloc[0, place:]), re.IGNORECASE):
            pattern[place] = re.sub(r"(?<=^ses-).+|\d+$", "*", pattern[place])
        else:
            varying.append(place)
    words, ids = words.loc[cells.file].set_axis(cells.index), cells.get("id")
    keys = [] if ids is None else [ids]
    if (place := _id_place(words, varying, ids)) is not None:
        sure = keys or _is(AN_ID, words[place]) or _after_sub(words, place)
        keys, pattern[place] = [words[place]], "{participant}" if sure else UNKNOWN_FIELD
    for other in sorted(set(varying) - {place}, key=lambda p: (words[p].nunique(), p)):
        if place is not None and words[other].equals(words[place]):
            pattern[other] = pattern[place]
            continue
        role = _role(words[other], keys, cells)
        if role == "{group}" and role in set(pattern):
            role = "*" if _follows(words[other], keys) else UNKNOWN_FIELD
        # One name in two places would ask for the same value in both.
        pattern[other] = f"{{{UNKNOWN}_{other}}}" if role in set(pattern) - {"*"} else role
        keys += [words[other]] * (role != "*")
    if place is not None:  # the next person will come on another day
        pattern[[_is(DATE, words[p]) for p in words]] = "*"
    return "".join(pattern)
