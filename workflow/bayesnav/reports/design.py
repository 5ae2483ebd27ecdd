"""Who took part and what they did, in the past tense."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.shared_tables import UNKNOWN
from bayesnav.ingest.screening import LEFT_OUT
from bayesnav.reports.folder import Folder
from bayesnav.reports.wording import capital, counted, listed, percent, plain

MOST_LEVELS = 6


def _who(results: Folder) -> str:
    people = results["people"]
    count = people.groupby("person").individuals.max().sum()
    if (results["groups"].varies == UNKNOWN).any():
        return (
            f"{count:,} ids, which are {people.individuals.sum():,} people if nobody was in two "
            "groups"
        )
    noun = "individual" if (people.individuals > 1).any() else "participant"
    return counted(count, "simulated " * results.simulated + noun)


def _factors(results: Folder) -> Iterator[str]:
    people = results["people"]
    for factor, rows in results["groups"].query("level != ''").groupby("factor", sort=False):
        varies = rows.varies.iloc[0]
        members = rows.merge(people).groupby(["level", "person"], sort=False).individuals.max()
        sizes = members.groupby("level", sort=False).sum()
        levels = listed(f"{plain(level)} (n = {n})" for level, n in sizes.items())
        levels = levels if len(sizes) <= MOST_LEVELS else f"{len(sizes)} levels"
        if factor != "group":
            yield f"{capital(plain(factor))} varied {varies} participants: {levels}."
        else:
            yield f"The groups{f', {varies} participants,' * (varies != UNKNOWN)} were {levels}."


def with_sizes(results: Folder, rows: pd.DataFrame) -> pd.DataFrame:
    """A row of trials.csv stands for `n_trials`: one, unless its kind takes counts."""
    are_counts = "count" in results.analysis.settings.NUMBERS
    return rows.assign(n_trials=rows["count"].fillna(0).astype(int) if are_counts else 1)


def sample(results: Folder) -> str:
    kept = with_sizes(results, results["trials"].query("excluded == ''"))
    counts = kept.groupby(["group", "participant", case := results.analysis.case]).n_trials.sum()
    each = " to ".join(dict.fromkeys(f"{n:,}" for n in (counts.min(), counts.max())))
    distinct = (kept.drop_duplicates(["file", "line"]) if "file" in kept else kept).n_trials.sum()
    cell = f"participant{', group' * (kept.group.nunique() > 1)} and {case}"
    if (results["people"].individuals > 1).any():
        cell = f"group and {case}"
    trials = f"We analysed {distinct:,} trials of {_who(results)}: {each} for each {cell}."
    return " ".join([trials, *_factors(results)])


def exclusions(results: Folder) -> Iterator[str]:
    trials = results["trials"]
    trials = trials.drop_duplicates(["file", "line", "excluded"]) if "file" in trials else trials
    reasons = trials.excluded[trials.excluded != ""].str.removeprefix(LEFT_OUT).value_counts()
    if len(reasons):
        are_counts = results.has_people and with_sizes(results, trials).n_trials.max() > 1
        unit = "rows of counts" if are_counts else "trials"
        named = (
            f"{count:,}: {plain(reason)}" for reason, count in reasons.head(MOST_LEVELS).items()
        )
        yield (
            f"Of {len(trials):,} {unit}, {reasons.sum():,} "
            f"({percent(reasons.sum() / len(trials))}) were left out "
            f"({'; '.join(named)}{'; and others' * (len(reasons) > MOST_LEVELS)})."
        )
