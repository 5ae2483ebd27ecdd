"""An experiment's figures and its animation."""

import numpy as np

from bayesnav.pipeline.job import Job, run
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import save_figures
from bayesnav.rooms import figures
from bayesnav.rooms.tour_figures import save_animation, stills


def main(job: Job) -> None:
    folder, tour = job.output("figures"), dict(np.load(job.input("tour.npz")))
    results = Folder(folder.parent)
    drawn = [*figures.effects(results), *figures.responses(results), *figures.maps(results)]
    save_figures([*drawn, stills(tour)], folder)
    save_animation(tour, folder / "tour.gif")


if __name__ == "__main__":
    run(main)
