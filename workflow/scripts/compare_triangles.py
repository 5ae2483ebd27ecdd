"""Each model of triangles by maximum likelihood, and which of them people follow."""

from bayesnav.core.arrays import generator
from bayesnav.magnitude.comparison import compare
from bayesnav.pipeline.job import Job
from bayesnav.triangle.accounts import accounts, people


def main(job: Job) -> None:
    trials, rng = job.read("trials"), generator(job.seed, "confusion")
    fits, tables = compare(people(trials, job.settings), accounts(), rng)
    job.write(triangle_models=fits, **tables)
