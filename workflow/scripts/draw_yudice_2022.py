"""The thesis's figures that need no dataset."""

from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.yudice.figures import confusion_matrices, model_curves


def main(job: Job) -> None:
    curves = model_curves(job.read("prior_weights"), job.read("fusion_benefit"))
    shares = job.read("confusion")
    save_figures(job, [curves, confusion_matrices(shares)] if len(shares) else [curves])
