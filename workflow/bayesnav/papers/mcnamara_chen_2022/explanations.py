"""The paper's explanatory figures, and its account of large conflicts, computed by the library."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.core.decision import Gaussian, Gridded, Multilinear, Squared, bayes_action
from bayesnav.core.fusion import fuse
from bayesnav.core.selection import wins
from bayesnav.core.statistics import mean_estimate
from bayesnav.cue_combination.screening import screen
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.simulate import simulate_dataset
from bayesnav.cue_combination.strategies import MODELS
from bayesnav.cue_combination.theory.conflicts import by_conflict, strategies
from bayesnav.reports.scorecard import Interval, Value

ZHAO_WARREN = [15, 30, 45, 90, 115, 135]
X = np.linspace(-6, 6, 241)


def _curves() -> Iterator[tuple[str, str, Gaussian]]:
    """The paper prints no parameters for these. The ones here keep the relations that it states."""
    a, b = Gaussian(-1.5, 0.8), Gaussian(1.5, 1.8)
    for name, curve in {"Cue 1": a, "Cue 2": b, "Predicted, both": a.times(b)}.items():
        yield "1", name, curve
    for panel, variance in (("6a", 3.0), ("6b", 0.3)):
        pair = Gaussian(-1.5, 0.4 * variance), Gaussian(1.5, 0.6 * variance)
        yield from (
            (panel, name, cue) for name, cue in zip(("Weight 0.6", "Weight 0.4"), pair, strict=True)
        )
    weight, posterior = Gaussian(0, 0.8), a.times(b)
    action = Gaussian(bayes_action(posterior, Squared(weight)), posterior.times(weight).variance)
    for name, curve in {
        "Cue 1": a,
        "Cue 2": b,
        "Posterior": posterior,
        "Loss weight": weight,
        "Predicted": action,
    }.items():
        yield "7", name, curve
    a, b, prior = Gaussian(-2, 0.8), Gaussian(2, 1.0), Gaussian(-2, 1.0)
    for name, curve in {
        "Vision": a,
        "Body": b,
        "Prior": prior,
        "Vision and prior": a.times(prior),
        "Vision and body": a.times(b),
    }.items():
        yield "11", name, curve


def curves() -> pd.DataFrame:
    """Figs. 1, 6, 7, 10 and 11. In Fig. 10, noise and prior are Gaussian on a log scale."""
    tables = [
        pd.DataFrame({"panel": panel, "curve": name, "x": X, "y": curve.density(X)})
        for panel, name, curve in _curves()
    ]
    metres, noise = np.linspace(4, 32, 281), 0.2**2
    for low, high in ((1, 10), (5, 14), (10, 19)):
        logs = np.log(distances := np.linspace(low, high, 10))
        prior = Gaussian(logs.mean(), logs.var())
        estimates = [np.exp(Gaussian(z, noise).times(prior).mean) for z in logs]
        tables.append(
            pd.DataFrame(
                {"panel": "10a", "curve": f"{low} to {high} m", "x": distances, "y": estimates}
            )
        )
    on_logs = {"Prior": prior} | {
        f"Likelihood, {d} m": Gaussian(np.log(d), noise) for d in (10, 19)
    }
    on_logs |= {f"Posterior, {d} m": on_logs[f"Likelihood, {d} m"].times(prior) for d in (10, 19)}
    for name, curve in on_logs.items():
        tables.append(
            pd.DataFrame(
                {
                    "panel": "10b",
                    "curve": name,
                    "x": metres,
                    "y": curve.density(np.log(metres)) / metres,
                }
            )
        )
    return pd.concat(tables, ignore_index=True)


def zhao_warren(strategy: list[str], **settings: object) -> CueCombination:
    """Their conflicts and their 18 people. We assume the SDs, and ten trials a cell."""
    simulate = {
        "participants": 18,
        "trials": 10,
        "sd_cue_a": 12,
        "sd_cue_b": 20,
        "sd_spread": 0.2,
        "strategy": strategy,
    }
    return CueCombination.model_validate(
        {
            "kind": "cue_combination",
            "circular": True,
            "conflict": {"shift": ZHAO_WARREN},
            "simulate": simulate | settings,
        }
    )


def _cohorts(seed: int, participants: int) -> tuple[pd.DataFrame, CueCombination]:
    """A simulated cohort of each strategy."""
    dataset = zhao_warren(list(MODELS), participants=participants)
    return screen(simulate_dataset(dataset, generator(seed, "large conflicts")), dataset), dataset


def large_conflicts(seed: int, participants: int = 18) -> pd.DataFrame:
    return by_conflict(*_cohorts(seed, participants)).assign(simulated=True)


def strategy_confusion(seed: int, participants: int = 18) -> pd.DataFrame:
    """How often each strategy is chosen for those who follow each."""
    shares = [
        wins(rows.pivot(index="participant", columns="model", values="log_evidence"))
        .rename_axis("chosen")
        .reset_index(name="participants")
        .assign(generating=group)
        for group, rows in strategies(*_cohorts(seed, participants)).groupby("group")
    ]
    return pd.concat(shares).assign(simulated=True)


def _computed(figures: pd.DataFrame) -> dict[str, Value]:
    skewed = Gridded(points := np.linspace(0, 30, 30_001), points * np.exp(-points))
    ours: dict[str, Value] = {
        f"fractile_{k}": skewed.mass[points <= bayes_action(skewed, Multilinear(1, k))].sum()
        for k in (2, 4)
    }
    variances = generator(0).lognormal(0, 2, (10_000, 3))
    gain = np.min(1 - fuse(0, variances)[1] / fuse(0, variances[:, :2])[1])
    ends = figures.query("panel == '10a' and curve == '10 to 19 m'").eval("y - x").to_numpy()
    exact = {
        "prior_gain": gain,
        "short_overestimated": ends[0],
        "long_bias_larger": -ends[-1] - ends[0],
    }
    return ours | {key: Interval(value, value, value) for key, value in exact.items()}


def _illustrated(responses: pd.DataFrame) -> dict[str, Value]:
    conflict = responses.query("condition == 'conflict'").assign(
        share=lambda t: t["mean"] / t.conflict
    )
    optimal = responses.query("condition == 'combined' and group == 'prior'")
    prior = conflict.query("group == 'prior'")
    shares = conflict.query("group == 'causal_inference'").pivot(
        index="participant", columns="conflict", values="share"
    )
    by_person = {
        "prior_weight": prior.groupby("participant").share.mean(),
        "switch": shares[45] - shares[135],
    }
    ours: dict[str, Value] = {
        key: Interval.of(mean_estimate(values)) for key, values in by_person.items()
    }
    ours["prior_variability"] = np.sqrt(np.mean(prior.sd**2) / np.mean(optimal.sd_fused**2))
    return ours


def our_values(responses: pd.DataFrame, figures: pd.DataFrame) -> dict[str, Value]:
    ours = _computed(figures) | (_illustrated(responses) if len(responses) else {})
    return {f"theory/{key}": value for key, value in ours.items()}
