"""Transfer between conditions, accuracy and precision, and the tests of fusion."""

from bayesnav.magnitude import fusion
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    dataset = job.settings
    transfers = fusion.transfer(job.read("trials"), job.read("magnitude_fits"), dataset)
    levels = fusion.accuracy_and_precision(job.read("magnitude_predictions"))
    job.write(
        magnitude_transfer=transfers,
        stimulus_levels=levels,
        fusion_anovas=fusion.fusion_anovas(levels, dataset.fusion),
        fusion_tests=fusion.fusion_tests(
            levels, job.read("magnitude_effects"), transfers, dataset.fusion
        ),
    )
