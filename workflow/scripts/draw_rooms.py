"""An experiment's figures and its animation."""

import numpy as np

from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder
from bayesnav.rooms import figures
from bayesnav.rooms.tour_figures import save_animation, stills


def main(job: Job) -> None:
    folder, tour = job.output("figures"), dict(np.load(job.input("tour.npz")))
    results = Folder(folder.parent)
    drawn = [*figures.effects(results), *figures.responses(results), *figures.maps(results)]
    save_figures(job, [*drawn, stills(tour)])
    save_animation(tour, folder / "tour.gif")
