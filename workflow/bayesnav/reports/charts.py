"""Kinds of panel that several paradigms draw."""

from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import NullLocator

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
