"""Our value for each of the thesis's claims. Its trials are not available, so each rests on other
people's data, on the model itself, or on simulated participants.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from bayesnav.core.fusion import fused_variance
from bayesnav.core.statistics import mean_estimate
from bayesnav.magnitude.models import measurement_weight, steady_gain
from bayesnav.magnitude.settings import INTEGRATED
from bayesnav.reports.folder import Folder
from bayesnav.reports.scorecard import Interval, Value


def curves() -> dict[str, pd.DataFrame]:
    """The prior's weights against q/r (chapter 1, Fig. 2), and the benefit of fusion (Fig. 3)."""
    ratio = np.geomspace(1e-3, 1e3, 121)
    gain, share = steady_gain(ratio), np.linspace(0, 1, 101)
    weights = {
        "q_over_r": 1 / ratio,
        "in_update": 1 - gain,
        "in_posterior": 1 / (1 + gain),
        "overall": 1 - measurement_weight(gain),
    }
    fused = fused_variance(share, 1 - share)
    benefit = {
        "noise_first": share,
        "noise_second": 1 - share,
        "noise_fused": fused,
        "benefit": np.minimum(share, 1 - share) - fused,
    }
    return {"prior_weights": pd.DataFrame(weights), "fusion_benefit": pd.DataFrame(benefit)}


def _tests(folder: Folder, table: str) -> dict[str, Value]:
    rows = folder[table].itertuples()
    return {r.id: Interval(r.estimate, r.estimate_low, r.estimate_high) for r in rows}


def _means(table: pd.DataFrame, by: list[str], column: str) -> dict[str, Value]:
    return {"/".join([column, *keys]): values.mean() for keys, values in table.groupby(by)[column]}


def _magnitude(folder: Folder) -> dict[str, Value]:
    fused = folder["magnitude_transfer"].query(
        "trained_on == @INTEGRATED", local_dict={"INTEGRATED": INTEGRATED}
    )
    tests = _tests(folder, "magnitude_tests") | _tests(folder, "fusion_tests")
    gains = folder["magnitude_fits"].pivot(
        index=["group", "participant"], columns="condition", values="gain"
    )
    if {"visual", "vestibular"} <= set(gains):
        tests["vision_less_noisy"] = (gains.visual > gains.vestibular).mean()
    return (
        tests
        | _means(folder["magnitude_fits"], ["condition"], "r2")
        | _means(fused, ["trained_on"], "r2")
    )


def _leads(folder: Folder) -> dict[str, Value]:
    """The thesis's model's log evidence a participant, less each other model's and the best's."""
    fits, own = (
        folder[f"{folder.kind}_models"],
        "two_stage" if folder.kind == "magnitude" else "egocentric",
    )
    wide = fits.pivot(index=["group", "participant"], columns="model", values="log_evidence")
    others = wide.drop(columns=own)
    others["best_rival"] = others[others.mean().idxmax()]
    return {
        f"lead/{name}": Interval.of(mean_estimate(wide[own] - rival))
        for name, rival in others.items()
    }


def _triangle(folder: Folder) -> dict[str, Value]:
    people, held_out = folder["triangle_behaviour"], folder["triangle_held_out"]
    ours = _tests(folder, "triangle_tests")
    ours |= _means(folder["triangle_fits"], ["condition", "model"], "positional_r2")
    ours |= _means(held_out, ["condition", "trained_on", "model"], "positional_r2")
    ours |= {
        f"continuous/{c}": (rows.strategy == "continuous").sum()
        for c, rows in people.groupby("condition")
    }
    return ours | _tests(folder, "triangle_overall")


def our_values(folders: Mapping[str, Folder]) -> dict[str, Value]:
    """Keyed as in published.csv."""
    tables = curves()
    weights, benefit = tables["prior_weights"], tables["fusion_benefit"]
    ours: dict[str, Value] = {
        "least_prior_weight": weights.in_posterior.min(),
        "noise_share_at_peak_benefit": benefit.noise_first[benefit.benefit.idxmax()],
    }
    for name, folder in folders.items():
        values = _magnitude(folder) if folder.kind == "magnitude" else _triangle(folder)
        values |= _leads(folder)
        ours |= {f"{name}/{key}": value for key, value in values.items()}
    return ours
