"""How often a wrong model of triangles is singled out, in the thesis's design."""

from bayesnav.core.arrays import generator
from bayesnav.magnitude.validation import PEOPLE, verdict_rates
from bayesnav.pipeline.job import Job
from bayesnav.triangle.accounts import TYPICAL, accounts, people
from bayesnav.triangle.settings import Triangle
from bayesnav.triangle.simulate import simulate_dataset
from bayesnav.triangle.trials import screen


def main(job: Job) -> None:
    rng = generator(job.seed, "triangles")
    dataset = Triangle.model_validate({"kind": "triangle", "simulate": {"participants": PEOPLE}})
    design = people(screen(simulate_dataset(dataset, rng), dataset, ""), dataset)
    job.write(triangle_rates=verdict_rates([*design.values()], accounts(), TYPICAL, rng))
