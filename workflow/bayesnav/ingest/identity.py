"""Who is who: ids that may merge several people, or split one."""

import re
from collections.abc import Iterator

import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.sheets import label_key

SESSION = r"(?<![a-z])(?:run|ses|sess|session|block|day|part|visit)[-_ ]?\d+|ses-[a-z\d]+"
DATE = r"\d{4}[-_](?:\d\d|[a-z]{3})[-_]\d\d(?:[-_ t]\d\d[-_h.:]?\d\d(?:[-_.:]\d{2,3})*)?"
COUNT = r"(?<![a-z\d])s?\d+(?![a-z\d])"  # such as UXF's S001, or a bare 2
A_FIELD = "mark the id or the group in `path`, as in `data/{group}/sub-{participant}_run-*.csv`"


def _without(pattern: str, names: pd.Series) -> pd.Series:
    return names.astype(object).str.replace(pattern, "", regex=True, flags=re.IGNORECASE)


def _own_ids(trials: pd.DataFrame, raw: RawTable) -> tuple[str, pd.Series] | None:
    """The name and the cells of the files' column of ids, if the config takes ids from the path."""
    found = [sheet.ids for sheet in raw.sheets.values() if sheet.ids]
    if len(found) < len(raw.sheets):
        return None
    ids = pd.Series([cell for _, cells in found for cell in cells]).loc[trials.index]
    spec = raw.specs["participant"]
    from_path = spec == "file_name" or f"{{{spec}}}" in "".join(raw.dataset.patterns)
    return (found[0][0], ids) if from_path else None


def _merged(trials: pd.DataFrame, raw: RawTable, place: str) -> Iterator[Notice]:
    cure = "\nIf they really are one person's, add `confirmed: [same_people]`."
    if own := _own_ids(trials, raw):
        column, ids = own
        for who, counts in (
            ids.groupby(trials.participant.to_numpy()).value_counts().groupby(level=0)
        ):
            if counts.max() < 0.8 * counts.sum() and counts.median() >= 3:
                raise InputError(
                    f'participant "{who}" has the trials of {len(counts)} ids in the column '
                    f'"{column}". Set {place}.columns.participant to {column}, or {A_FIELD}.{cure}'
                )
    # Where the config reads a sheet's name, it has accounted for the sheets.
    by_sheet = not {"sheet_name", "element"} & set(raw.dataset.source_columns())
    sources = trials.assign(file=trials.file if by_sheet else trials.file.map(raw.files))
    case = [name for name in raw.dataset.LABELS if name in ("condition", "task", "report", "level")]
    sources = sources.drop_duplicates(keys := ["group", "participant", *case, "file"])[keys]
    sources["name"] = _without(SESSION, sources.file)
    sources = sources.drop_duplicates([*keys[:-1], "name"])
    several = sources[sources.duplicated(keys[:-1], keep=False)]
    alone = trials.participant.nunique() == 1
    for (_, who), rows in several.groupby(keys[:2]):
        names = rows.groupby(_without(DATE if alone else f"{DATE}|{COUNT}", rows.name)).file.first()
        if len(names) > 1:
            raise InputError(
                f'{names.iloc[0]} and {names.iloc[1]} both hold participant "{who}". If these are '
                f"two people, {A_FIELD}.{cure}"
            )
    if len(several):
        yield Notice(
            f"{several.participant.nunique()} participant(s) have trials in several files, which "
            "count as one person's sessions.",
            files=f"such as {' and '.join(several.sort_values(keys).file[:2])}",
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
        if len(
            alike := people[
                people.assign(core=core).duplicated(["group", "core"], keep=False) & (core != "")
            ]
        ):
            example = alike.participant[core[alike.index] == core[alike.index].iloc[0]]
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
