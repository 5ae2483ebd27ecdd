"""Who is who: ids that may merge several people, or split one."""

import re
from collections.abc import Iterator

import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice
from bayesnav.ingest import formulas
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.sheets import label_key

SITTINGS = ("run", "ses", "sess", "session", "block", "day", "part", "visit", "date")
SESSION = (
    rf"(?<![a-z])(?:{'|'.join(SITTINGS[:-1])})[-_ ]?\d+|ses-[a-z\d]+"
    r"|s\d{3}(?=[/\\]trial_results)"  # UXF's
)
DATE = r"\d{4}[-_](?:\d\d|[a-z]{3})[-_]\d\d(?:[-_ t]\d\d[-_h.:]?\d\d(?:[-_.:]\d{2,3})*)?"
COUNT = r"(?<![a-z\d])s?\d+(?![a-z\d])"  # such as s2 or 2: a session, or a subject?
A_FIELD = "mark the id or the group in `path`, as in `data/{group}/sub-{participant}_run-*.csv`"
ONE_PERSON = "\nIf they really are one person's, add `confirmed: [same_people]`."


def _without(pattern: str, names: pd.Series) -> pd.Series:
    return names.astype(object).str.replace(pattern, "", regex=True, flags=re.IGNORECASE)


def _own_ids(trials: pd.DataFrame, raw: RawTable) -> tuple[str, pd.Series] | None:
    """The name and cells of the files' column of ids, if the config takes ids from elsewhere."""
    found = [sheet.ids for sheet in raw.sheets.values() if sheet.ids]
    if len(found) < len(raw.sheets):
        return None
    ids = pd.Series([cell for _, cells in found for cell in cells]).loc[trials.index]
    spec = raw.specs["participant"]
    from_path = spec == "file_name" or f"{{{spec}}}" in "".join(raw.dataset.patterns)
    constant = isinstance(formulas.parse(spec), float) or spec == "sheet_name"
    return (found[0][0], ids) if from_path or constant else None


def _refuse_several_ids(trials: pd.DataFrame, raw: RawTable, place: str) -> None:
    """A few rows with another id are a slip of typing, which the path is there to mend."""
    if not (own := _own_ids(trials, raw)):
        return
    column, ids = own
    for (_, who), rows in ids[ids != ""].groupby([trials.group, trials.participant]):
        counts = rows.value_counts()
        if counts.max() < 0.8 * counts.sum() and counts.median() >= 3:
            raise InputError(
                f'participant "{who}" has the trials of {len(counts)} ids in the column '
                f'"{column}". Set {place}.columns.participant to {column}, or {A_FIELD}.'
                + ONE_PERSON
            )


def _rival_files(trials: pd.DataFrame, raw: RawTable) -> pd.DataFrame:
    """Files that hold the same `cell` (a person's condition), and are not named as its sessions."""
    dataset = raw.dataset
    labels = [name for name in dataset.LABELS if name not in ("pool", "valid", "timeout")]
    files = trials.drop_duplicates([*labels, "file"])
    paths = files.file.map(raw.files)
    if {"sheet_name", "element"} & set(dataset.source_columns()):  # the config accounts for sheets
        files = files.assign(file=paths)
    sittings = {
        path: str(
            [value for field, value in dataset.path_fields(path).items() if field in SITTINGS]
        )
        for path in paths.unique()
    }
    files = files.assign(
        cell=files.groupby([*labels, paths.map(sittings)], dropna=False).ngroup(),
        name=_without(SESSION, files.file),
    ).drop_duplicates(["cell", "name"])
    return files[files.cell.duplicated(keep=False)].sort_values("cell", kind="stable")


def _differing(files: pd.DataFrame, ignored: str) -> pd.DataFrame:
    """The files of the cells whose names differ in more than what is `ignored`."""
    files = files.assign(name=_without(ignored, files.name)).drop_duplicates(["cell", "name"])
    return files[files.cell.duplicated(keep=False)]


def _merged(trials: pd.DataFrame, raw: RawTable, place: str) -> Iterator[Notice]:
    _refuse_several_ids(trials, raw, place)
    files = _rival_files(trials, raw)
    # With one id in all, numbered files are far likelier to be people than sessions.
    harmless = DATE if trials.participant.nunique() == 1 else f"{DATE}|{COUNT}"
    if len(unlike := _differing(files, harmless)):
        raise InputError(
            f"{' and '.join(unlike.file.iloc[:2])} both hold participant "
            f'"{unlike.participant.iloc[0]}". If these are two people, {A_FIELD}.{ONE_PERSON}'
        )
    if len(files):
        numbered = _differing(files, DATE)
        yield Notice(
            f"{files.participant.nunique()} participant(s) have trials in several files or sheets, "
            "which count as one person's sessions. If they are, mark what differs in `path` as "
            "`{session}`. If they are different people, give them different ids or groups.",
            "same_people" if len(numbered) else "",
            f"such as {' and '.join((numbered if len(numbered) else files).file.iloc[:2])}",
        )


def _split(trials: pd.DataFrame, raw: RawTable) -> Iterator[Notice]:
    own = _own_ids(trials, raw)
    people = trials.assign(own=own[1] if own else trials.participant).drop_duplicates(
        ["group", "participant"]
    )
    ids = people.participant.astype(object)
    cores = {
        "differ only in a session or a date": _without(f"{SESSION}|{DATE}", ids).str.strip("-_ "),
        "differ only in leading zeros": _without(r"(?<!\d)0+(?=\d)", ids),
        "have one id within their files": people.own
        if raw.specs["participant"] == "file_name"
        else ids,
    }
    for how, core in cores.items():
        alike = people.assign(core=core)[core != ""]
        alike = alike[alike.duplicated(["group", "core"], keep=False)]
        if len(alike):
            example = alike.participant[alike.core == alike.core.iloc[0]]
            yield Notice(
                f"{len(alike)} participants {how}, but count as different people. Spell each "
                f"person's id alike, or {A_FIELD}.",
                "separate_people",
                f"such as {' and '.join(example[:2])}",
            )
            return


def _refuse_lookalikes(trials: pd.DataFrame) -> None:
    seen: dict[str, str] = {}
    for row in trials.drop_duplicates("participant").itertuples():
        if (
            other := seen.setdefault(label_key(row.participant), row.participant)
        ) != row.participant:
            raise InputError(
                f'{row.file}, line {row.line}: participant "{row.participant}" may or may not be '
                f'"{other}". Spell them alike, or give one of them another id.'
            )


def check_identities(trials: pd.DataFrame, raw: RawTable, place: str) -> Iterator[Notice]:
    _refuse_lookalikes(trials)
    trials = trials[~trials.index.duplicated()]  # a row may serve several groups
    if "same_people" not in raw.dataset.confirmed:
        yield from _merged(trials, raw, place)
    yield from _split(trials, raw)
