"""The view beside the three beliefs along a walk: the abstract's panel B, and its animation."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from PIL import Image

from bayesnav.core.arrays import Array
from bayesnav.reports import style
from bayesnav.reports.style import Captioned
from bayesnav.rooms.figures import floor_plan, image_on_floor
from bayesnav.rooms.geometry import as_pairs

Tour = Mapping[str, Array]
ARROW = np.array([1, -0.8 + 0.6j, -0.3, -0.8 - 0.6j, 1])
PANELS = {
    "views": "View",
    "counts": "Photons",
    "self_motion": "Self-motion",
    "vision": "Vision",
    "both": "Both",
}


def _draw(ax: Axes, tour: Tour, panel: str, frame: int) -> None:
    values = tour[panel][frame]
    if panel in ("views", "counts"):
        ax.imshow(values / max(values.max(), 1), interpolation="nearest")
        ax.set(xticks=[], yticks=[])
        return
    image_on_floor(ax, tour["points"], values, cmap="Reds", norm=PowerNorm(0.6, 0))
    way = tour["positions"][: frame + 1]
    arrow = ARROW * np.exp(1j * tour["headings"][frame])
    ax.plot(way.real, way.imag, color=style.GREY, linewidth=0.8)
    ax.plot(way[-1].real, way[-1].imag, marker=as_pairs(arrow), ms=8, mew=0, color=style.BLUE)
    floor_plan(ax, tour["panels"])


def stills(tour: Tour) -> Captioned:
    figure = Figure(figsize=(6, 5.6), layout="constrained")
    frames = np.linspace(0, len(tour["positions"]) - 1, 6).round().astype(int)[[0, 2, 5]]
    for row, (panel, label) in zip(figure.subplots(5, 3), PANELS.items(), strict=True):
        row[0].set_ylabel(label)
        for ax, frame in zip(row, frames, strict=True):
            _draw(ax, tour, panel, frame)
    return Captioned(
        "tour",
        figure,
        "Three moments of one walk from a known start. From the top: the blurred view, the photons "
        "that the model gets from it, and its belief about position (red, scaled to each panel's "
        "peak) from self-motion, from this one image, and from both. The arrow is the true pose.",
        "tour.npz",
    )


def save_animation(tour: Tour, path: Path) -> None:
    """Only what moves is drawn again, which is many times faster than whole figures."""
    figure = Figure(figsize=(9, 2.1), dpi=100, layout="constrained")
    canvas, axes = FigureCanvasAgg(figure), figure.subplots(1, 5)
    for ax, (panel, label) in zip(axes, PANELS.items(), strict=True):
        _draw(ax, tour, panel, 0)
        ax.set_title(label)
    canvas.draw()
    pictures = []
    for frame in range(len(tour["positions"])):
        for ax, panel in zip(axes, PANELS, strict=True):
            for artist in [*ax.images, *ax.collections, *ax.lines, *ax.patches]:
                artist.remove()
            _draw(ax, tour, panel, frame)
            for artist in [ax.patch, *ax.images, *ax.collections, *ax.lines, *ax.patches]:
                ax.draw_artist(artist)
        picture = Image.fromarray(np.asarray(canvas.buffer_rgba())[..., :3])
        pictures.append(picture.quantize(method=Image.Quantize.FASTOCTREE))
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=200, loop=0)
