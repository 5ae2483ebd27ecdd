"""Kinds of panel that several paradigms draw."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import NullLocator

from bayesnav.core.arrays import Array
from bayesnav.reports import style


def paired(ax: Axes, wide: pd.DataFrame, ylabel: str, title: str = "") -> None:
    """A column for each case: a grey line for each participant, and the mean ± 1 standard error."""
    places = np.arange(wide.shape[1])
    ax.plot(places, wide.to_numpy(float).T, ".-", ms=2, color=style.GREY, linewidth=0.5, alpha=0.4)
    ax.errorbar(places, wide.mean(), wide.sem(), fmt="o", color=style.BLUE, zorder=3)
    crowded: dict[str, Any] = {"rotation": 45, "ha": "right"} if len(places) > 4 else {}
    labels = [
        style.short(str(name), 24).replace(" ", "\n", 1).replace("-prior", "-\nprior")
        for name in wide.columns
    ]
    ax.set_xticks(places, labels, size=7, **crowded)
    ax.set(xlim=(-0.5, len(places) - 0.5), ylabel=ylabel, title=style.short(title, 40))


def name_participants(ax: Axes, places: Array, ids: Iterable[str]) -> None:
    """By their ids, where there is room for them."""
    names = [style.short(id.removeprefix("simulated_"), 8) for id in ids]
    fits = len(names) <= 30
    ax.set_xticks(
        places if fits else [], names * fits, size=5.5, rotation=90 * (len("".join(names)) > 20)
    )


def identity(ax: Axes) -> None:
    """The line y = x, through the data and without widening the view."""
    middle = float(np.mean(ax.get_xlim()))
    ax.axline((middle, middle), slope=1, color=style.GREY, linestyle=":", zorder=0)


def logarithmic(axis: Axis) -> None:
    """Plain numbers on a log axis. The usual ones are mathtext, which the style turns off."""
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(NullLocator())


def means_by(ax: Axes, rows: pd.DataFrame, x: str, y: str, hue: str, legend: bool = True) -> None:
    """Means ± 1 standard error at each x, for each value of `hue`."""
    rows = rows.assign(**{hue: rows[hue].map(style.short)}).sort_values(hue)
    sns.lineplot(
        rows,
        x=x,
        y=y,
        hue=hue,
        style=hue,
        markers=True,
        dashes=False,
        errorbar="se",
        err_style="bars",
        legend=legend,
        ax=ax,
    )
    if legend and ax.legend_:
        ax.legend_.set_title("")


def confusion(ax: Axes, rows: pd.DataFrame, shares: str, order: list[str]) -> None:
    matrix = rows.pivot(index="generating", columns="chosen", values=shares).loc[order, order]
    sns.heatmap(matrix, vmin=0, vmax=1, annot=True, fmt=".0%", cmap="Blues", cbar=False, ax=ax)
    labels = [name.replace(" ", "\n", 1) for name in order]
    ax.set_xticks(ax.get_xticks(), labels, size=6, rotation=30, ha="right", rotation_mode="anchor")
    ax.set_yticks(ax.get_yticks(), labels, size=6, rotation=0)
    ax.set(xlabel="Chosen", ylabel="Generating")


def model_comparison(
    fits: pd.DataFrame, comparison: pd.DataFrame, names: Mapping[Any, str], table: str
) -> style.Captioned:
    figure, (left, right) = style.panels(2, 2, style.HALF, 2.4)
    wide = fits.pivot(index="participant", columns="model", values="log_evidence")[comparison.model]
    places = np.arange(len(comparison))
    behind = wide.rsub(wide.max(axis=1), axis=0)
    for offset, (_, row) in zip(
        np.linspace(-0.25, 0.25, len(behind)), behind.iterrows(), strict=True
    ):
        left.plot(row, places + offset, "o", ms=2, color=style.BLUE, alpha=0.6)
    left.set_xscale("asinh")
    logarithmic(left.xaxis)
    left.set_xticks(
        [t for t in (0, 3, 10, 100, 1000, 10_000) if t <= max(behind.max(axis=None), 3)]
    )
    right.barh(places, comparison.frequency, color=style.BLUE)
    left.set_yticks(places, comparison.model.map(names))
    left.set(xlabel="Log evidence behind the best model", ylim=(len(places) - 0.5, -0.5))
    right.set(
        xlabel="Expected share of the population", xlim=(0, 1), ylim=left.get_ylim(), yticks=[]
    )
    return style.Captioned(
        "models",
        figure,
        "Left: how far each model is behind each participant's best, by −BIC/2. Right: how common "
        "each model is estimated to be, if people differ in which they follow.",
        table,
    )
