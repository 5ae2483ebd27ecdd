"""Each participant's SD and bias with one cue."""

from bayesnav.cue_combination.standard_model import fit_single_cues
from bayesnav.pipeline.job import Job, run


def main(job: Job) -> None:
    divisor = job.record["settings"]["variance_divisor"]
    job.write(single_cues=fit_single_cues(job.read("trials"), divisor))


if __name__ == "__main__":
    run(main)
