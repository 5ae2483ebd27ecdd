"""Aim noise, predicted hits, the causes of inefficiency, and each group's totals."""

from bayesnav.pipeline.job import Job
from bayesnav.pointing import noise
from bayesnav.pointing.columns import PERSON
from bayesnav.pointing.efficiency import explain_hits
from bayesnav.pointing.settings import Task
from bayesnav.pointing.summary import summarise


def main(job: Job) -> None:
    aim, task = job.read("aim"), Task.of(job.values)
    squares = noise.deviations(job.read("trials"), aim, task)
    curves, width = noise.aim_noise(squares), 0.75 * task.prior_sd  # the paper's 1.5 cm
    hits, causes = explain_hits(aim, job.read("noise"), curves, task)
    bias = noise.constant_bias(squares)
    earlier = {name: job.read(name) for name in ("noise", "observer_fits", "learning")}
    job.write(
        noise_by_distance=noise.noise_by_distance(squares, PERSON, width),
        pooled_noise_by_distance=noise.noise_by_distance(squares, ["group"], width / 2),
        aim_noise=curves,
        bias=bias,
        hit_predictions=hits,
        inefficiency=causes,
        pointing_summary=summarise(aim=aim, bias=bias, hits=hits, **earlier),
    )
