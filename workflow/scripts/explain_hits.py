"""Aim noise, predicted hits, and the causes of inefficiency."""

from bayesnav.pipeline.job import Job
from bayesnav.pointing import noise
from bayesnav.pointing.efficiency import explain_hits
from bayesnav.pointing.settings import Pointing
from bayesnav.pointing.trials import PERSON


def main(job: Job) -> None:
    aim, task = job.read("aim"), Pointing(**job.record["settings"])
    squares = noise.deviations(job.read("trials"), aim, task)
    curves, width = noise.aim_noise(squares), 0.75 * task.prior_sd  # the paper's 1.5 cm
    hits, causes = explain_hits(aim, job.read("noise"), curves, task)
    job.write(
        noise_by_distance=noise.noise_by_distance(squares, PERSON, width),
        pooled_noise_by_distance=noise.noise_by_distance(squares, ["group"], width / 2),
        aim_noise=curves,
        bias=noise.constant_bias(squares),
        hit_predictions=hits,
        inefficiency=causes,
    )
