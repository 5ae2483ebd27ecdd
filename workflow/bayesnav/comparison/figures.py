"""The groups side by side, and each measure against each covariate."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from matplotlib.axes import Axes

from bayesnav.comparison.samples import Sample, person_means, samples
from bayesnav.core.statistics import Estimate, mean_estimate
from bayesnav.reports import style
from bayesnav.reports.differences import heading
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned

PER_FIGURE, MANY = 12, 200  # panels, and people


def _title(results: Folder, sample: Sample) -> str:
    return style.wrapped(heading(results, sample), 30)


def _side_by_side(ax: Axes, sample: Sample) -> None:
    labels: list[str] = []
    for between in product(*(sample.levels[name] for name in sample.between)):
        own = sample.at(dict(zip(sample.between, between, strict=True)))
        values, errors, sizes = (
            x.reshape(len(x), np.prod(x.shape[1:], dtype=int))
            for x in (own.values, own.errors, own.individuals)
        )
        cells = np.flatnonzero(np.isfinite(values).any(0))
        places = len(labels) + np.arange(len(cells))
        names = [(*between, *within) for within in product(*sample.within.values())]
        labels += ["\n".join(style.short(level, 16) for level in names[cell]) for cell in cells]
        if len(values) > 1:
            x = places[:, None] + np.linspace(-0.12, 0.12, min(len(values), MANY))
            ax.plot(x, values[:MANY, cells].T, ".-", ms=2.5, lw=0.4, c=style.GREY, alpha=0.6)
        for place, cell in zip(places, cells, strict=True):
            seen = values[np.isfinite(values[:, cell]), cell]
            one = Estimate(seen[0], errors[0, cell], sizes[0, cell] - 1)
            mean = mean_estimate(seen) if len(seen) > 1 else one
            ax.plot([place, place], mean.interval, color=style.BLUE, lw=1.5, zorder=3)
            ax.plot(place, mean.value, "o", ms=4, color=style.BLUE, zorder=3)
    crowded = len(labels) * max(len(line) for text in labels for line in text.split("\n")) > 36
    labels = [text.replace("\n", ", ") for text in labels] if crowded else labels
    ax.set_xticks(range(len(labels)), labels, size=6.5, rotation=90 * crowded)
    ax.set_xlim(-0.5, len(labels) - 0.5)


def draw(results: Folder) -> Iterator[Captioned]:
    every = samples(results["estimates"], results["groups"], results["people"])
    measures = [own for own in every if np.isfinite(own.values).any()]
    for start in range(0, len(measures), PER_FIGURE):
        sheet, page = (
            measures[start : start + PER_FIGURE],
            (f"_{start // PER_FIGURE + 1}" if start else ""),
        )
        if compared := [own for own in sheet if own.levels]:
            figure, axes = style.panels(len(compared), 3, style.THIRD, 2.1)
            for ax, sample in zip(axes, compared, strict=True):
                _side_by_side(ax, sample)
                ax.set_title(_title(results, sample), size=7.5)
            yield Captioned(
                f"groups{page}",
                figure,
                "The groups side by side. Grey dots are participants, and a line joins one "
                "person's values. Blue marks are means with 95% intervals. Within people, "
                "overlapping intervals can hide a clear difference."
                + (
                    f" Only {MANY} people of a group are drawn."
                    if any(len(own.values) > MANY for own in compared)
                    else ""
                ),
                "estimates",
            )
        for name, rows in results["covariates"].groupby("covariate"):
            figure, axes = style.panels(len(sheet), 3, style.THIRD, 2.1)
            for ax, sample in zip(axes, sheet, strict=True):
                x = rows.set_index("person").value.reindex(sample.between.index)
                ax.plot(x, person_means(sample.values), ".", ms=4, rasterized=len(x) > MANY)
                ax.set_title(_title(results, sample), size=7.5)
                ax.set_xlabel(style.short(name))
            yield Captioned(
                f"covariate_{name}{page}",
                figure,
                f"Each measure against {name}, with a dot for each person's mean.",
                "estimates",
            )
