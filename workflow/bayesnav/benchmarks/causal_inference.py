"""One participant's fit beside bcitoolbox's default one, of the same model to the same trials."""

from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np
import pandas as pd

from bayesnav.benchmarks.timing import Row, alone, compare
from bayesnav.causal_inference.fits import fit_participant
from bayesnav.causal_inference.observer import Trials
from bayesnav.causal_inference.search import Search
from bayesnav.causal_inference.settings import CausalInference, Simulation
from bayesnav.causal_inference.simulate import simulate_dataset
from bayesnav.core.arrays import generator

TRUTH = Simulation(participants=1, repeats=40, sd_motor=0, lapse=0, sd_spread=0)
SAME_MODEL = CausalInference(
    kind="causal_inference", simulate=TRUTH, models=["averaging"], sd_motor=0, lapse=0
)
DATASETS = 5  # the peer takes over half a minute for each


def _ours(trials: pd.DataFrame) -> list[float]:
    _, _, fit = next(fit_participant(Search(Trials.of(trials, ["1"]), 1, SAME_MODEL), SAME_MODEL))
    return [fit.p_common, fit.sd_cue_a[0], fit.sd_cue_b, fit.sd_prior]


def _theirs(trials: pd.DataFrame) -> list[float]:
    import bcitoolbox

    # It takes both reports in one row.
    wide = trials.assign(repeat=trials.groupby(["cue_a", "cue_b", "report"]).cumcount()).pivot(
        index=["cue_a", "cue_b", "repeat"], columns="report", values="response"
    )
    data = bcitoolbox.Data.from_frame(
        wide.add_prefix("response_").reset_index(),
        stimulus={"a": "cue_a", "b": "cue_b"},
        response={"a": "response_cue_a", "b": "response_cue_b"},
    )
    values = bcitoolbox.Model.from_data(data).fit(data).values
    return [values[name] for name in ("p_common", "sigma_a", "sigma_b", "sigma_prior")]


def rows(seed: int) -> Iterator[Row]:
    """`error` is the root mean square of the logs of fitted over true parameters."""
    datasets = [
        simulate_dataset(SAME_MODEL, generator(seed, str(n))).dropna() for n in range(DATASETS)
    ]
    truth = [TRUTH.p_common, TRUTH.sd_cue_a[0], TRUTH.sd_cue_b, TRUTH.sd_prior]
    fits: dict[str, list[list[float]]] = {
        "error": [_ours(trials) for trials in datasets],
        "baseline_error": [],
    }
    task = (
        "causal-inference fit",
        f"{DATASETS} × 2,000 responses",
        lambda: [*map(_ours, datasets)],
    )
    if not find_spec("bcitoolbox"):
        yield alone(*task)
        return
    row = compare(
        *task,
        "bcitoolbox",
        lambda: fits["baseline_error"].extend(map(_theirs, datasets)),
        repeats=1,
    )
    yield row | {
        name: np.sqrt(np.mean(np.log(np.divide(values, truth)) ** 2))
        for name, values in fits.items()
    }
