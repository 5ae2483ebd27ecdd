"""How often a wrong model of magnitudes is singled out, in the thesis's design."""

from bayesnav.core.arrays import generator
from bayesnav.magnitude.accounts import TYPICAL, accounts, people
from bayesnav.magnitude.settings import Magnitude
from bayesnav.magnitude.simulate import simulate_dataset
from bayesnav.magnitude.trials import screen
from bayesnav.magnitude.validation import PEOPLE, verdict_rates
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    rng = generator(job.seed, "magnitudes")
    dataset = Magnitude.model_validate({"kind": "magnitude", "simulate": {"participants": PEOPLE}})
    design = people(screen(simulate_dataset(dataset, rng), dataset, ""), dataset)
    job.write(magnitude_rates=verdict_rates([*design.values()], accounts(), TYPICAL, rng))
