"""The thesis's figures that need no dataset."""

from bayesnav.pipeline.job import Job, run
from bayesnav.reports.style import save_figures
from bayesnav.yudice.figures import confusion_matrices, model_curves


def main(job: Job) -> None:
    curves = model_curves(job.read("prior_weights"), job.read("fusion_benefit"))
    shares = job.read("confusion")
    save_figures(
        [curves, confusion_matrices(shares)] if len(shares) else [curves], job.output("figures")
    )


if __name__ == "__main__":
    run(main)
