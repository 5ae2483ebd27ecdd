"""Each person's noise and aim beside the ideal observer's, and what their shortfall comes from."""

from bayesnav.core.estimates import as_estimates
from bayesnav.pipeline.job import Job
from bayesnav.pointing import aiming, noise
from bayesnav.pointing.columns import PERSON, usable
from bayesnav.pointing.efficiency import explain_hits
from bayesnav.pointing.kind import MEASURES
from bayesnav.pointing.observers import hit_surface, observer_table
from bayesnav.pointing.settings import Task
from bayesnav.pointing.summary import summarise


def main(job: Job) -> None:
    trials, task = job.read("trials"), Task.of(job.values)
    n_dots = sorted(set(usable(trials, "main").n_dots.astype(int)))
    observers, controls = observer_table(task, n_dots), noise.control_noise(trials)
    job.write(hit_surface=hit_surface(task, n_dots), observers=observers)

    aim = aiming.aim_table(trials, controls, task)
    fits = aiming.compare_observers(aim, observers, task)
    blocks, learning = aiming.learning(trials, task)
    summarised = {"noise": controls, "aim": aim, "observer_fits": fits, "learning": learning}
    job.write(
        **summarised,
        estimates=as_estimates(MEASURES, aim.assign(condition=aim.n_dots.map("{:g} dots".format))),
        aim_by_distance=aiming.aim_by_distance(aiming.reaches(trials, task), task),
        hits_by_block=blocks,
    )

    squares, width = noise.deviations(trials, aim, task), 0.75 * task.prior_sd  # the paper's 1.5 cm
    curves, bias = noise.aim_noise(squares), noise.constant_bias(squares)
    hits, causes = explain_hits(aim, controls, curves, task)
    job.write(
        noise_by_distance=noise.noise_by_distance(squares, PERSON, width),
        pooled_noise_by_distance=noise.noise_by_distance(squares, ["group"], width / 2),
        aim_noise=curves,
        bias=bias,
        hit_predictions=hits,
        inefficiency=causes,
        pointing_summary=summarise(bias=bias, hits=hits, **summarised),
    )
