"""Read reproductions of a magnitude, and put them in order."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.notices import Notice
from bayesnav.ingest import formulas
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.screening import refuse_rows
from bayesnav.ingest.trials import tidy_trials
from bayesnav.magnitude.arrangement import arrange
from bayesnav.magnitude.settings import Magnitude


def read_trials(raw: RawTable, dataset: Magnitude, name: str) -> pd.DataFrame:
    trials = tidy_trials(raw, dataset, name, dataset.NUMBERS, {"condition": dataset.conditions})
    if dataset.scale == "linear":
        return trials
    negative = trials.stimulus < 0
    refuse_rows(
        trials,
        negative,
        "a magnitude cannot be negative. If this is a code for none, list it under `missing`. "
        "Positions on both sides of a centre need `scale: linear`: "
        "dropping their signs would fold two priors into one.",
    )
    refuse_rows(
        trials,
        trials.response < -trials.stimulus.median() / 2,
        "this response is far below 0. If it is a code for no response, list it under `missing`.",
    )
    raw.notices += _folded(raw, dataset, name)
    return trials.assign(stimulus=trials.stimulus.mask(negative))


def _folded(raw: RawTable, dataset: Magnitude, name: str) -> Iterator[Notice]:
    """abs() suits turns to either side. It is wrong where responses cross to the other side."""
    signed = []
    for ours in ("stimulus", "response"):
        match formulas.parse(dataset.specs[ours]):
            case ("abs", inner):
                signed.append(raw.evaluate(inner, f"datasets.{name}.columns.{ours}", ours=ours)[0])
    if len(signed) == 2 and 0.02 < (crossed := (signed[0] * signed[1] < 0).mean()) < 0.9:
        yield Notice(
            f"{crossed:.0%} of responses lie on the other side of 0 from their stimulus, and abs() "
            "folds them back, which distorts every bias. Signed positions need `scale: linear`.",
            "signs",
        )


def screen(trials: pd.DataFrame, dataset: Magnitude, name: str) -> pd.DataFrame:
    return arrange(trials, dataset, name, ["stimulus"], trials.response, trials.stimulus)
