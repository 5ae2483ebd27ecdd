"""The design: which levels make each group, who is who across groups, and their covariates."""

import logging

import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.core.shared_tables import BETWEEN, UNKNOWN, WITHIN
from bayesnav.ingest.settings import Dataset
from bayesnav.ingest.sheets import in_natural_order


def splitting(dataset: Dataset) -> list[str]:
    """The factors that make groups. A person's conditions stay together, as they share a fit."""
    together = set(dataset.FITTED_TOGETHER) & set(dataset.LABELS)
    return [
        name for name, how in dataset.factors.items() if not (name in together and how == WITHIN)
    ]


def levels_by_trial(columns: pd.DataFrame, dataset: Dataset, used: pd.Series) -> pd.DataFrame:
    """An undeclared `group` is one more factor, unless the declared ones already give it."""
    names = splitting(dataset)
    if not names:
        return columns[["group"]]
    if "group" in names or columns[used].groupby(names).group.nunique().le(1).all():
        return columns[names]
    return columns[["group", *names]]


def group_names(levels: pd.DataFrame) -> pd.Series:
    """Such as "old, day 2". A bare number says too little beside another factor."""
    if levels.shape[1] == 1:
        return levels.iloc[:, 0]
    distinct = levels.drop_duplicates()
    parts = distinct.apply(lambda c: c.mask(c.str.fullmatch(r"[-+\d.,]+"), f"{c.name} " + c))
    names = parts.agg(", ".join, axis=1).where((distinct != "").all(axis=1), "")
    if names[names != ""].duplicated().any():
        raise InputError("two groups would have one name. Take the commas out of their levels.")
    named = names.set_axis(pd.MultiIndex.from_frame(distinct))
    return named.reindex(pd.MultiIndex.from_frame(levels)).set_axis(levels.index)


def _how_each_varies(members: pd.DataFrame, levels: pd.DataFrame, dataset: Dataset) -> pd.Series:
    varies = pd.Series({name: dataset.factors.get(name, UNKNOWN) for name in levels}, dtype=object)
    who = [members.participant, *(levels[name] for name in varies.index[varies == BETWEEN])]
    for name in varies.index[varies != BETWEEN]:
        recurs = levels[name].groupby(who).nunique().gt(1).any()
        if varies[name] == UNKNOWN and not recurs:
            varies[name] = BETWEEN
        elif not recurs and levels[name].nunique() > 1:
            raise InputError(
                f'the factor "{name}" is declared `within`, but no id has two of its levels. '
                "Declare it `between`, or spell each person's id alike."
            )
    return varies


def _groups(levels: pd.DataFrame, varies: pd.Series, dataset: Dataset) -> pd.DataFrame:
    """Levels come in the order of `groups`, or else in their natural order."""
    rows = []
    for name, own in levels.items():
        order = list(dataset.groups) if name == "group" else []
        for level in dict.fromkeys([*order, *in_natural_order(own)]) if own.nunique() > 1 else []:
            rows += [(group, name, level, varies[name]) for group in own.index[own == level]]
    for name in dataset.factors.keys() - splitting(dataset):  # its levels are in estimates.csv
        rows += [(group, name, "", WITHIN) for group in levels.index]
    return pd.DataFrame(rows, columns=["group", "factor", "level", "varies"])


def _covariates(kept: pd.DataFrame, people: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    person = kept[["group", "participant"]].merge(people, how="left").person.to_numpy()
    values = kept[names].groupby(person)
    for name in names:
        if count := values[name].nunique().gt(1).sum():
            logging.warning("%s varies within %d participant(s), whose mean is used.", name, count)
    means = values.mean().rename_axis(index="person", columns="covariate")
    return means.stack(future_stack=True).rename("value").reset_index()


def design_tables(
    trials: pd.DataFrame, levels: pd.DataFrame | None, dataset: Dataset
) -> dict[str, pd.DataFrame]:
    """groups.csv, people.csv and covariates.csv. `levels` has a row for each group."""
    kept = trials[trials.excluded == ""]
    individuals = kept.get("individual", kept.participant).groupby([kept.group, kept.participant])
    people = individuals.nunique().reset_index(name="individuals")
    people["fewest"] = 1
    if "individual" in kept:
        counts = kept.groupby(["group", "condition"], observed=True).individual.nunique()
        people["fewest"] = people.group.map(counts.groupby("group").min())
    if levels is None:
        levels = people.set_index("group", drop=False)[["group"]].drop_duplicates()
    levels = levels.loc[people.group.unique()].rename_axis(None)

    # In a group that is fitted as one, it is the individuals' ids that may recur.
    members = individuals.unique().explode().droplevel(1).reset_index(name="participant")
    varies = _how_each_varies(members, levels.loc[members.group].set_axis(members.index), dataset)
    between = levels[varies.index[varies == BETWEEN]]
    cohorts = pd.Series(pd.factorize(pd.Series(map(tuple, between.to_numpy())))[0], levels.index)
    people["cohort"] = people.group.map(cohorts) + 1
    people["person"] = people.groupby(["cohort", "participant"]).ngroup() + 1
    if "file" in kept and (kept.group.map(cohorts).groupby([kept.file, kept.line]).std() > 0).any():
        raise InputError(
            "some trials serve two groups, which therefore hold the same people. Declare "
            "`factors: {group: within}`."
        )
    return {
        "groups": _groups(levels, varies, dataset),
        "people": people,
        "covariates": _covariates(kept, people, dataset.covariates),
    }
