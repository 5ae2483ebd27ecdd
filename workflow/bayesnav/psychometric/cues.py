"""Cue combination from curves. People are on the last axis, and any before it are cohorts."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import expit

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.fusion import fuse_pair
from bayesnav.core.pooling import pool
from bayesnav.cue_combination.answers.scores import Score, log_benchmarks, optimal_weights


def _mean(values: Array, chosen: Array) -> Array:
    return ratio(np.nansum(values * chosen, 0), np.sum(chosen * np.isfinite(values), 0))


class Thresholds(NamedTuple):
    """At one level of cue A's reliability."""

    log_variance: Array  # cue A, cue B and both × person
    noise: Array  # the variances of those
    weight: Array  # on cue A
    weight_noise: Array

    @classmethod
    def from_curves(cls, conflicts: Array, log_sd: Score, pse: Score) -> Self:
        """The curves are those of cue A, of cue B, and of both at each conflict.

        With the cues at stimulus ± conflict/2, the weight is ½ − the PSE's slope on the conflict.
        Precision is judged where the conflict is within the cues' own noise.
        """
        conflicts = conflicts.reshape(-1, *[1] * (log_sd.value.ndim - 1))
        variances = np.exp(2 * log_sd.value[:2])
        gap = np.sqrt(
            np.sum(
                [
                    np.median(own[np.isfinite(own)]) if np.isfinite(own).any() else np.inf
                    for own in variances
                ]
            )
        )
        near = np.isfinite(log_sd.value[2:] + log_sd.se[2:]) & (np.abs(conflicts) <= gap)
        both = _mean(log_sd.value[2:], near)
        noise = _mean(log_sd.se[2:] ** 2, near) / near.sum(0).clip(min=1)

        seen = np.isfinite(pse.value[2:])
        centred = seen * (conflicts - _mean(conflicts + 0 * pse.value[2:], seen))
        spread = np.sum(centred**2, 0)
        return cls(
            2 * np.array([*log_sd.value[:2], both]),
            4 * np.array([*log_sd.se[:2] ** 2, noise]),
            0.5 - ratio(np.nansum(centred * pse.value[2:], 0), spread),
            ratio(np.nansum((centred * pse.se[2:]) ** 2, 0), spread**2),
        )

    def of(self, people: Array | slice) -> Self:
        return type(self)(*(own[..., people] for own in self))

    def scores(self) -> dict[str, Score]:
        """The measures of the continuous kind, for people who have each cue alone."""
        (a, b, both), (noise_a, noise_b, noise_both) = self.log_variance, self.noise
        odds, weight = pool(b - a, noise_a + noise_b), expit(b - a)
        ratios = (both - (a + b) / 2 - log_benchmarks(b - a, odds)) / 2
        shares = np.array([b > a, weight])
        errors = np.sqrt(noise_both + shares**2 * noise_a + (1 - shares) ** 2 * noise_b) / 2
        optimal = weight * (1 - weight) * np.sqrt(noise_a + noise_b)
        return {
            "log_sd_over_better": Score(ratios[0], errors[0]),
            "log_sd_over_optimum": Score(ratios[1], errors[1]),
            "weight_optimal": Score(weight, optimal),
            "weight_excess": Score(
                self.weight - optimal_weights(b - a, odds), np.sqrt(self.weight_noise + optimal**2)
            ),
        }

    def measured(self) -> dict[str, Score]:
        sds = np.exp(self.log_variance / 2)
        each = zip(("cue_a", "cue_b", "combined"), sds, sds * np.sqrt(self.noise) / 2, strict=True)
        found = {f"sd_{name}": Score(sd, se) for name, sd, se in each}
        return found | {"weight_signed": Score(self.weight, np.sqrt(self.weight_noise))}


def _at_each_level(fits: pd.DataFrame) -> Iterator[tuple[str, str, pd.DataFrame]]:
    for group, own in fits.groupby("group"):
        for level in own.level[own.level != ""].unique():
            yield group, level, own[own.level.isin([level, ""])]


def by_person(fits: pd.DataFrame) -> pd.DataFrame:
    """A row for each person and level, with each measure and its `_se`."""
    tables = []
    for group, level, own in _at_each_level(fits):
        conflicts = np.unique(own.conflict[own.condition == "combined"])
        curves = [("cue_a", 0), ("cue_b", 0), *(("combined", size) for size in conflicts)]
        wide = own.pivot(index=["condition", "conflict"], columns="participant").reindex(curves)
        log_sd, pse = (
            Score(wide[n].to_numpy(float), wide[f"{n}_se"].to_numpy(float))
            for n in ("log_sd", "pse")
        )
        thresholds = Thresholds.from_curves(conflicts, log_sd, pse)
        table = pd.DataFrame({"group": group, "participant": wide["pse"].columns, "level": level})
        has_both = np.isfinite(thresholds.log_variance[:2]).all(0)
        parts = [(table.index, thresholds.measured())]
        if has_both.any():
            parts.append((table.index[has_both], thresholds.of(has_both).scores()))
        for rows, scores in parts:
            for name, (value, se) in scores.items():
                table[name], table[f"{name}_se"] = pd.Series(value, rows), pd.Series(se, rows)
        flags = wide["sd_flag"].fillna("").to_numpy()
        # With both cues, one curve that is not flagged is enough.
        both = wide["sd_flag"][2:].min().fillna("").to_numpy()
        for name, flag in {"cue_a": flags[0], "cue_b": flags[1], "combined": both}.items():
            table[f"sd_{name}_flag"] = flag
        table["sd_optimal"] = np.sqrt(fuse_pair(*np.exp(thresholds.log_variance[:2]))[1])
        is_flagged = pd.Series((flags != "").sum(0) / wide["trials"].notna().sum().to_numpy())
        tables.append(table.assign(flagged=is_flagged))
    return pd.concat(tables, ignore_index=True)
