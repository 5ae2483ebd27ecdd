"""A plan's power curves."""

from bayesnav.pipeline.job import Job, run
from bayesnav.planning.figures import power_curves
from bayesnav.reports.style import save_figures


def main(job: Job) -> None:
    curves = power_curves(job.read("power"), job.record["settings"]["power"])
    save_figures([curves], job.output("figures"), simulated=True)


if __name__ == "__main__":
    run(main)
