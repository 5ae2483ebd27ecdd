"""How often the thesis's designs pick the generating model."""

from bayesnav.pipeline.job import Job, run
from bayesnav.yudice.confusion import confusion


def main(job: Job) -> None:
    job.write(confusion=confusion(job.params["seed"]))


if __name__ == "__main__":
    run(main)
