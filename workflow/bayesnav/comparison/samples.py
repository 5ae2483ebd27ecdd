"""Each measure laid out by the design, with a row for each person."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.estimates import EVERY
from bayesnav.core.shared_tables import BETWEEN, UNKNOWN, WITHIN


def mean_of_present(values: Array) -> Array:
    """Over all axes but the first."""
    values = values.reshape(len(values), -1)
    return ratio(np.nansum(values, 1), np.isfinite(values).sum(1))


@dataclass(frozen=True)
class Sample:
    condition: str
    measure: str
    within: Mapping[str, list[str]]  # each factor's levels, in the order of the axes
    between: pd.DataFrame  # person × factor, as ordered categories
    # These five are person × level × level …, and NaN where somebody missed a cell.
    values: Array
    otherwise: Array  # the same on another reading of the data, where there is one
    errors: Array
    individuals: Array  # where a whole group stands as one person, those in its smallest condition
    flagged: Array  # 1 for a fit that gave no estimate

    @property
    def keys(self) -> dict[str, str]:
        return {"condition": self.condition, "measure": self.measure}

    @property
    def has_whole_groups(self) -> bool:
        return bool((self.individuals > 1).any())

    @property
    def levels(self) -> dict[str, list[str]]:
        between = {name: list(own.cat.categories) for name, own in self.between.items()}
        return between | dict(self.within)

    def at(self, levels: Mapping[str, str]) -> Self:
        """The people and cells with these levels, and without their factors."""
        chosen = np.ones(len(self.between), bool)
        for name in levels.keys() & set(self.between):
            chosen &= (self.between[name] == levels[name]).to_numpy()
        cells = [
            own.index(levels[n]) if n in levels else np.s_[:] for n, own in self.within.items()
        ]
        arrays = ("values", "otherwise", "errors", "individuals", "flagged")
        return replace(
            self,
            within={name: own for name, own in self.within.items() if name not in levels},
            between=self.between.loc[chosen, [name not in levels for name in self.between]],
            **{name: getattr(self, name)[chosen][:, *cells] for name in arrays},
        )


def person_means(values: Array) -> Array:
    """Somebody who missed a hard cell must not look better for it, so each cell's usual distance
    from its owner's mean is taken out first. Those who missed none show that distance.
    """
    values = values.reshape(len(values), -1)
    values = values[:, np.isfinite(values).any(0)]
    complete = values[np.isfinite(values).all(1)]
    if not complete.size:
        return np.full(len(values), np.nan)
    return mean_of_present(values - (complete.mean(0) - complete.mean()))


def _levels(rows: pd.DataFrame, groups: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """Each row's level of each factor, and what is left of its condition."""
    levels, condition = pd.DataFrame(index=rows.index), rows.condition
    for factor, own in groups.groupby("factor", sort=False):
        if (own.level == "").all():  # the conditions themselves are compared
            has_several = rows.groupby("measure").condition.transform("nunique") > 1
            level, order = rows.condition.where(has_several), sorted(set(rows.condition))
        else:
            level, order = rows.group.map(own.set_index("group").level), own.level.unique()
        levels[factor] = pd.Categorical(level, order)
        if factor == "condition" or (own.level == "").all():
            condition = condition.mask(condition == level, EVERY)
    return levels, condition


def samples(
    estimates: pd.DataFrame, groups: pd.DataFrame, people: pd.DataFrame
) -> Iterator[Sample]:
    """None if it is unknown whether an id in two groups is one person."""
    if (groups.varies == UNKNOWN).any():
        return
    rows = estimates.merge(people, on=["group", "participant"])
    rows["flagged"] = rows.value.isna().astype(float)
    rows["otherwise"] = rows.get("otherwise", rows.value).fillna(rows.value)
    levels, conditions = _levels(rows, groups)
    varies = groups.groupby("factor", sort=False).varies.first()
    for (measure, condition), own in rows.groupby([rows.measure, conditions], sort=False):
        cells = levels.loc[own.index].apply(lambda level: level.cat.remove_unused_categories())
        cells = cells.loc[:, cells.nunique() > 1]
        within = cells.loc[:, varies[cells.columns] == WITHIN]
        between = cells.loc[:, varies[cells.columns] == BETWEEN].set_axis(own.person)
        person, persons = pd.factorize(own.person)
        shape = (len(persons), *within.nunique())
        arrays = np.full((5, *shape), np.nan)
        places = (person, *(level.cat.codes for _, level in within.items()))
        arrays[:, *places] = (
            own[["value", "otherwise", "se", "fewest", "flagged"]].to_numpy(float).T
        )
        named = {name: list(level.cat.categories) for name, level in within.items()}
        yield Sample(condition, measure, named, between[~between.index.duplicated()], *arrays)
