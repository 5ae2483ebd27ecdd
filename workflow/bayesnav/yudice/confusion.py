"""How often the thesis's designs pick the model that generated the data."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.core.progress import progress
from bayesnav.core.selection import wins
from bayesnav.magnitude import fits as magnitude_fits
from bayesnav.magnitude import settings as magnitude
from bayesnav.magnitude import trials as magnitude_trials
from bayesnav.magnitude.fusion import transfer
from bayesnav.triangle import fits as triangle_fits
from bayesnav.triangle import settings as triangle
from bayesnav.triangle import trials as triangle_trials

COHORTS = 20  # for each generating model
FUSION = magnitude.Fusion(unimodal=["visual", "vestibular"], bimodal="bimodal")
Scores = tuple[str, str, pd.DataFrame]  # a design, the generating model, participant × model


def _priors(cohorts: int, seed: int) -> Iterator[Scores]:
    for model, name in magnitude.MODEL_NAMES.items():
        simulation = magnitude.Simulation(participants=18, model=model, conditions={"one": {}})
        dataset, rng = (
            magnitude.Magnitude(kind="magnitude", simulate=simulation),
            generator(seed, model),
        )
        for _ in range(cohorts):
            trials = magnitude_trials.screen(
                magnitude_trials.simulate_trials(simulation, dataset, rng), dataset, ""
            )
            scores = magnitude_fits.cross_validate(trials, dataset).replace(
                {"model": magnitude.MODEL_NAMES}
            )
            yield (
                "Priors, 100 trials",
                name,
                scores.pivot(index="participant", columns="model", values="r2"),
            )


def _senses(cohorts: int, seed: int) -> Iterator[Scores]:
    for source in (*FUSION.unimodal, magnitude.INTEGRATED):
        simulation = magnitude.Simulation(
            bimodal_uses=None if source == magnitude.INTEGRATED else source
        )
        dataset, rng = (
            magnitude.Magnitude(kind="magnitude", simulate=simulation, fusion=FUSION),
            generator(seed, source),
        )
        for _ in range(cohorts):
            trials = magnitude_trials.screen(
                magnitude_trials.simulate_trials(simulation, dataset, rng), dataset, ""
            )
            scores = transfer(
                trials, magnitude_fits.fit_two_stage(trials, dataset, intervals=False)[0], dataset
            )
            yield (
                "Fusion, 3 × 100 trials",
                source,
                scores.pivot(index="participant", columns="trained_on", values="r2"),
            )


def _triangles(cohorts: int, seed: int) -> Iterator[Scores]:
    for model, name in triangle.MODEL_NAMES.items():
        simulation = triangle.Simulation(model=model)
        dataset, rng = (
            triangle.Triangle(kind="triangle", simulate=simulation, train="scalene"),
            generator(seed, model),
        )
        for _ in range(cohorts):
            trials = triangle_trials.screen(
                triangle_trials.simulate_trials(simulation, dataset, rng), dataset, ""
            )
            fits, _points = triangle_fits.fit_models(
                trials.query("condition == 'scalene'"), dataset, intervals=False
            )
            scores = triangle_fits.predict_held_out(trials, fits, dataset).replace(
                {"model": triangle.MODEL_NAMES}
            )
            yield (
                "Triangles, scalene to right",
                name,
                scores.pivot(index="participant", columns="model", values="positional_r2"),
            )


def confusion(seed: int, cohorts: int = COHORTS) -> pd.DataFrame:
    """The share of participants, and of cohorts' means, in which each model predicts best."""
    tables = []
    with progress(9 * cohorts, "cohorts") as bar:
        for design in (_priors, _senses, _triangles):
            for name, truth, scores in design(cohorts, seed):
                shares = {
                    "participants": wins(scores),
                    "cohorts": wins(scores.mean().to_frame().T),
                }
                tables.append(
                    pd.DataFrame(shares)
                    .rename_axis("chosen")
                    .reset_index()
                    .assign(design=name, generating=truth)
                )
                bar.update()
    means = pd.concat(tables).groupby(["design", "generating", "chosen"], sort=False).mean()
    return means.reset_index().assign(simulated=True)
