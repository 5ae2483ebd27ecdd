"""Each model of magnitudes by maximum likelihood, and which of them people follow."""

from bayesnav.core.arrays import generator
from bayesnav.magnitude.accounts import accounts, people
from bayesnav.magnitude.comparison import compare
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials, rng = job.read("trials"), generator(job.seed, "confusion")
    fits, tables = compare(people(trials, job.settings), accounts(), rng)
    job.write(magnitude_models=fits, **tables)
