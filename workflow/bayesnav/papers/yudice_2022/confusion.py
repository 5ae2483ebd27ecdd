"""How often the thesis's designs pick the model that generated the data."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.core.models import labels
from bayesnav.core.progress import progress
from bayesnav.core.selection import wins
from bayesnav.magnitude import settings as magnitude
from bayesnav.magnitude.fits import cross_validate, fit_two_stage
from bayesnav.magnitude.fusion import transfer
from bayesnav.magnitude.models import of_the_thesis
from bayesnav.magnitude.simulate import simulate_dataset as simulate_magnitudes
from bayesnav.magnitude.trials import screen as screen_magnitudes
from bayesnav.triangle import settings as triangle
from bayesnav.triangle.fits import fit_models, predict_held_out
from bayesnav.triangle.models import MODELS as TRIANGLE_MODELS
from bayesnav.triangle.simulate import simulate_dataset as simulate_triangles
from bayesnav.triangle.trials import screen as screen_triangles

COHORTS = 20  # for each generating model
FUSION = magnitude.Fusion(unimodal=["visual", "vestibular"], bimodal="bimodal")
SENSES = (*FUSION.unimodal, magnitude.INTEGRATED)


def _priors(model: str, rng: np.random.Generator) -> pd.DataFrame:
    simulation = magnitude.Simulation(participants=18, model=model, conditions={"one": {}})
    dataset = magnitude.Magnitude(kind="magnitude", simulate=simulation)
    trials = screen_magnitudes(simulate_magnitudes(dataset, rng), dataset, "")
    return cross_validate(trials, dataset).pivot(index="participant", columns="model", values="r2")


def _senses(source: str, rng: np.random.Generator) -> pd.DataFrame:
    simulation = magnitude.Simulation(bimodal_uses=source if source in FUSION.unimodal else None)
    dataset = magnitude.Magnitude(kind="magnitude", simulate=simulation, fusion=FUSION)
    trials = screen_magnitudes(simulate_magnitudes(dataset, rng), dataset, "")
    scores = transfer(trials, fit_two_stage(trials, dataset, intervals=False)[0], dataset)
    return scores.pivot(index="participant", columns="trained_on", values="r2")


def _triangles(model: str, rng: np.random.Generator) -> pd.DataFrame:
    dataset = triangle.Triangle(kind="triangle", simulate={"model": model}, train="scalene")
    trials = screen_triangles(simulate_triangles(dataset, rng), dataset, "")
    fits, _ = fit_models(trials.query("condition == 'scalene'"), dataset, intervals=False)
    scores = predict_held_out(trials, fits, dataset)
    return scores.pivot(index="participant", columns="model", values="positional_r2")


# Each design's scores for one simulated cohort, as participant × model, and its models' names.
DESIGNS = {
    "Priors, 100 trials": (_priors, labels(of_the_thesis())),
    "Fusion, 3 × 100 trials": (_senses, {name: name for name in SENSES}),
    "Triangles, scalene to right": (_triangles, labels(TRIANGLE_MODELS)),
}


def _choices(seed: int, cohorts: int) -> Iterator[pd.DataFrame]:
    for design, (score_cohort, names) in DESIGNS.items():
        for model, name in names.items():
            rng = generator(seed, model)
            for _ in range(cohorts):
                scores = score_cohort(model, rng).rename(columns=names).sort_index(axis=1)
                shares = {"participants": wins(scores), "cohorts": wins(scores.mean().to_frame().T)}
                table = pd.DataFrame(shares).rename_axis("chosen").reset_index()
                yield table.assign(design=design, generating=name)


def confusion(seed: int, cohorts: int = COHORTS) -> pd.DataFrame:
    """The share of participants, and of cohorts' means, in which each model predicts best."""
    tables = []
    with progress(cohorts * sum(len(names) for _, names in DESIGNS.values()), "cohorts") as bar:
        for table in _choices(seed, cohorts):
            tables.append(table)
            bar.update()
    means = pd.concat(tables).groupby(["design", "generating", "chosen"], sort=False).mean()
    return means.reset_index().assign(simulated=True)
