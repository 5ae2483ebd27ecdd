"""Show how a file is read, and draft a config entry for it."""

import glob
import re
from difflib import get_close_matches
from pathlib import Path

import pandas as pd
import yaml

from bayesnav.core.errors import InputError
from bayesnav.ingest.files import match_files
from bayesnav.ingest.numbers import MISSING
from bayesnav.ingest.readers import read_file
from bayesnav.ingest.sheets import EVERY_COLUMN, Sheet, column_key, label_key

PLANE = "target_x target_y response_x response_y"
# For each kind, the sets of columns that it can do with, and the values of its coded column.
KINDS = {
    "cue_combination": (
        [f"condition {PLANE}", "condition target response"],
        "cue_a cue_b combined conflict",
    ),
    "causal_inference": (["report cue_a cue_b response"], "cue_a cue_b"),
    "magnitude": (["condition trial stimulus response"], ""),
    "triangle": (["condition trial leg_a leg_b turn response_turn response_distance"], ""),
    "pointing": ([f"task n_dots centroid_x centroid_y {PLANE}"], "main motor centroid"),
}
ALIASES = {
    "participant": "subject subj sub subjid subjectid id pid",
    "condition": "cond",
    "stimulus": "stim",
    "response": "resp",
}
NUMBER = re.compile(r"[-+−]?[\d.,]+([eE][-+]?\d+)?")
UNKNOWN, FEW = "CHOOSE", 8


def _describe(values: list[str]) -> str:
    given = [value for value in values if value.lower() not in MISSING]
    distinct = list(dict.fromkeys(given))
    text = [value for value in distinct if not NUMBER.fullmatch(value)]
    shown = ", ".join(distinct[:FEW]) + (", …" if len(distinct) > FEW else "")
    sort = "text" if text else "numbers"
    if 0 < len(text) <= len(distinct) / 2:
        sort = f'numbers, but also "{text[0]}"'
    empty = f" ({len(values) - len(given)} empty or NA)" if given != values else ""
    return f"{sort}: {shown}{empty}"


def _guesses(needed: str, sheet: Sheet) -> dict[str, str]:
    """The file's column for each of ours, where a name is the same or nearly."""
    free, found = {column_key(name): name for name in sheet.header}, {}
    for cutoff in (1, 0.7):
        for ours in (name for name in ["participant", *needed.split()] if name not in found):
            names = [column_key(ours), *ALIASES.get(ours, "").split()]
            axis = ours[-1] if ours[-2:] in ("_x", "_y", "_a", "_b") else ""
            options = [key for key in free if key.endswith(axis)]
            close = [
                key
                for name in names
                for key in get_close_matches(name, options, 1, cutoff if len(name) > 4 else 1)
            ]
            if close:
                found[ours] = free.pop(close[0])
    return found


def _entry(file: Path, sheet: Sheet, kind: str | None) -> dict[str, object]:
    options = [(name, needed) for name in ([kind] if kind else KINDS) for needed in KINDS[name][0]]
    kind, needed = max(
        options, key=lambda o: 1.5 * len(_guesses(o[1], sheet)) - len(o[1].split()) / 2
    )
    found, coded = {"participant": "file_name"} | _guesses(needed, sheet), needed.split()[0]
    names = {ours: found.get(ours, UNKNOWN) for ours in ["participant", *needed.split()]}
    entry: dict[str, object] = {"kind": kind, "path": glob.escape(file.as_posix())}
    if renamed := {
        ours: theirs for ours, theirs in names.items() if column_key(ours) != column_key(theirs)
    }:
        entry["columns"] = renamed
    values = {*map(label_key, sheet.columns.get(column_key(names[coded]), [UNKNOWN]))} - {""}
    roles = KINDS[kind][1].split()
    if roles and not values <= set(roles):
        entry[f"{coded}s"] = {role: role if role in values else UNKNOWN for role in roles}
    if kind == "cue_combination" and (f"{coded}s" in entry or "conflict" in values):
        entry["conflict"] = {"rotation" if "target_x" in names else "shift": UNKNOWN}
    return entry


def inspect(file: Path, kind: str | None = None, sheet: str | None = None) -> str:
    if not file.is_file():
        raise InputError(f"{file} is not a file.")
    match_files("inspect", [str(file)])  # refuses one past the limits
    sheets = read_file(file, file.name, EVERY_COLUMN, None, chosen := [sheet] if sheet else None)
    label, table = max(sheets.items(), key=lambda item: len(item[1].lines))
    settings: dict[str, object] = {"sheet": sheet} if sheet else {}
    if 2 * sum(bool(NUMBER.fullmatch(name)) for name in table.header) > len(table.header):
        header = [f"column_{place + 1}" for place in range(len(table.header))]
        table = read_file(file, file.name, EVERY_COLUMN, header, chosen)[label]
        settings["header"] = header
    names = [name for name in table.header if name not in ("", "sheet_name", "element")]
    columns = {
        name: table.columns[column_key(name)] for name in names if column_key(name) in table.columns
    }
    title = f", below {table.title_rows} title row(s)" if table.title_rows else ""
    lines = [f"{label}: {len(table.lines):,} rows{title}."]
    if len(sheets) > 1:
        lines.append(f"It is the longest of {len(sheets)} sheets.")
    lines += [
        f"Line {line} is a {fault}."
        for line, fault in zip(table.lines, table.ragged, strict=True)
        if fault
    ][:3]
    lines += [
        "",
        pd.DataFrame({name: pd.Series(values[:5]) for name, values in columns.items()}).to_string(
            index=False
        ),
        "",
    ]
    lines += [f"{name}: {_describe(values)}" for name, values in columns.items()]
    lines += [f"{name}: of another length" for name in names if name not in columns]
    entry = {
        re.sub(r"\W+", "_", file.stem).strip("_")[:60] or "my_lab": _entry(file, table, kind)
        | settings
    }
    drafted = yaml.safe_dump(
        {"datasets": entry}, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100
    )
    advice = f"# For config.yaml. Check each guess, and replace each {UNKNOWN}."
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", "?", "\n".join([*lines, "", advice, drafted]))
