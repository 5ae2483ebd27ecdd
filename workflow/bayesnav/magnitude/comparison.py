"""Which model people follow, and whether their design could have told it from the others."""

from collections.abc import Iterator, Mapping
from itertools import batched, cycle, islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from bayesnav.core.comparisons import Row
from bayesnav.core.likelihood import Fit
from bayesnav.core.parallel import side_by_side
from bayesnav.core.selection import SURE, compare_by_group, wins
from bayesnav.core.statistics import MIN_PARTICIPANTS, mean_estimate
from bayesnav.magnitude.likelihood import Account, Likelihood, Person

IMITATORS = 12  # simulated people for each model
Accounts = Mapping[str, Account]


class Fitted(NamedTuple):
    person: Person
    fits: dict[str, Fit]  # by model


def fit_each(person: Person, accounts: Accounts) -> dict[str, Fit]:
    return {name: Likelihood(person, account).fit() for name, account in accounts.items()}


def evidence(fits: Mapping[str, Fit]) -> dict[str, float]:
    return {name: fit.log_evidence for name, fit in fits.items()}


def confusion(people: list[Fitted], accounts: Accounts, rng: np.random.Generator) -> Iterator[Row]:
    """How often each model wins for simulated people, who follow another as it was fitted here."""
    simulated = [
        Likelihood(person, account).simulated(fits[name].values, rng)
        for name, account in accounts.items()
        for person, fits in islice(cycle(people), IMITATORS)
    ]
    scores = side_by_side(lambda own: evidence(fit_each(own, accounts)), simulated, "imitators")
    for name, own in zip(accounts, batched(scores, IMITATORS, strict=True), strict=True):
        for chosen, share in wins(pd.DataFrame(own)).items():
            yield {"generating": name, "chosen": chosen, "participants": share}


def imitators(confused: pd.DataFrame, model: str) -> list[str]:
    """The other models whose followers are taken for this one as often as for any."""
    most = confused.groupby("generating").participants.transform("max")
    taken = confused[(confused.chosen == model) & (confused.participants >= most)]
    return [name for name in taken.generating if name != model]


def is_told_apart(confused: pd.DataFrame, model: str, accounts: Accounts) -> bool:
    """A more general model always imitates a special case that is true, and does not count."""
    return all(model in accounts[name].special_cases for name in imitators(confused, model))


def _with_tests(
    compared: pd.DataFrame, fits: pd.DataFrame, confused: pd.DataFrame, accounts: Accounts
) -> pd.DataFrame:
    wide, rows = fits.pivot(index="participant", columns="model", values="log_evidence"), []
    best = wide.mean().idxmax()
    for row in compared.itertuples():
        own: Row = {"imitators": " ".join(imitators(confused, row.model))}
        own["singled_out"] = row.p_commonest >= SURE and is_told_apart(
            confused, row.model, accounts
        )
        if row.model != best and len(wide) >= MIN_PARTICIPANTS:
            own |= mean_estimate(wide[row.model] - wide[best]).test
        rows.append(own)
    return compared.join(pd.DataFrame(rows, compared.index))


def compare(
    people: Mapping[tuple[str, str], Person], accounts: Accounts, rng: np.random.Generator
) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    """Each person's fits; and by name the parameters, the comparison and the confusion."""

    def described(person: Person) -> tuple[dict[str, Fit], list[Row]]:
        likelihoods = {name: Likelihood(person, account) for name, account in accounts.items()}
        fits = {name: own.fit() for name, own in likelihoods.items()}
        return fits, [
            {"model": name} | row
            for name, own in likelihoods.items()
            for row in own.parameters(fits[name])
        ]

    rows, parameters, by_group = [], [], dict[str, list[Fitted]]()
    found = side_by_side(described, people.values(), "participants")
    for ((group, participant), person), (fits, own) in zip(people.items(), found, strict=True):
        by_group.setdefault(group, []).append(Fitted(person, fits))
        keys = {"group": group, "participant": participant}
        parameters += [keys | row for row in own]
        for name, fit in fits.items():
            scores = {"log_likelihood": fit.log_likelihood, "log_evidence": fit.log_evidence}
            scores |= {"n": fit.scores.shape[1], "converged": fit.converged}
            rows.append(keys | {"model": name} | scores)
    table = pd.DataFrame(rows)
    confused = pd.DataFrame(
        {"group": group} | row
        for group, own in by_group.items()
        for row in confusion(own, accounts, rng)
    )
    compared = (
        _with_tests(own, table[table.group == group], confused[confused.group == group], accounts)
        for group, own in compare_by_group(table).groupby("group")
    )
    return table, {
        "model_parameters": pd.DataFrame(parameters),
        "model_comparison": pd.concat(compared),
        "model_confusion": confused.assign(simulated=True),
    }
