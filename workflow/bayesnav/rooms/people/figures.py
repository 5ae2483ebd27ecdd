"""People beside the observer."""

from collections.abc import Iterator

import numpy as np
import seaborn as sns

from bayesnav.reports import style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned
from bayesnav.rooms.figures import room_panels
from bayesnav.rooms.people.names import MEASURES, OBSERVER

SOURCES = {"people": style.BLUE, OBSERVER: style.ORANGE}
MOST_DOTS = 1000


def side_by_side(results: Folder) -> Iterator[Captioned]:
    table = results["side_by_side"]
    shown = [name for name in MEASURES if name in set(table.measure)][:4]
    figure, axes = style.panels(len(shown), 2, style.HALF, 1.6)
    for ax, name in zip(axes, shown, strict=True):
        rows = table[table.measure == name]
        places = {room: place for place, room in enumerate(rows.room.unique())}
        for source, own in rows.groupby("source"):
            y = own.room.map(places) + (0.12 if source == OBSERVER else -0.12)
            margin = own.estimate_high - own.estimate
            ax.errorbar(own.estimate, y, xerr=margin, fmt="o", ms=3, color=SOURCES[source])
        ax.axvline(0, color=style.GREY, linestyle=":", zorder=0)
        ax.set_yticks(list(places.values()), list(map(style.short, places)), size=7)
        ax.set(xlabel=MEASURES[name], ylim=(len(places) - 0.5, -0.5))
    who = (
        "People (blue) and the simulated observer"
        if "people" in set(table.source)
        else "The simulated observer"
    )
    yield Captioned(
        "side_by_side",
        figure,
        f"{who} (orange): means with 95% intervals. The observer here has no swaps or lapses.",
        "side_by_side",
    )


def end_points(results: Folder) -> Iterator[Captioned]:
    people = results["trials"].query("excluded == ''").dropna(subset="response_x")
    sources = {"People": people, "Observer": results["predictions"]}
    sources = {label: table for label, table in sources.items() if len(table)}
    names = [name for name in results.settings["shapes"] if name in set(sources["Observer"].room)]
    figure, axes = room_panels(results, names, len(sources))
    targets = sources["Observer"][["target_x", "target_y"]].drop_duplicates()
    colours = np.array(sns.color_palette("colorblind", len(targets)))
    for row, (label, table) in zip(axes, sources.items(), strict=True):
        row[0].set_ylabel(label, size=7)
        table = table.merge(targets.assign(number=range(len(targets))))
        for ax, name in zip(row, names, strict=True):
            own = table[table.room == name][:MOST_DOTS]
            ax.scatter(own.response_x, own.response_y, 2, colours[own.number], linewidths=0)
            if len(targets) <= 12:
                ax.plot(targets.target_x, targets.target_y, "x", ms=4, color=style.INK)
    yield Captioned(
        "end_points",
        figure,
        "Responses, coloured by their target. Crosses are the places as they were learned, about "
        f"the room's centre. A panel has up to {MOST_DOTS:,} responses.",
        "predictions",
    )
