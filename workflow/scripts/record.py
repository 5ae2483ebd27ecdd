"""The settings, seed and input hashes behind a folder of results."""

import json

from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    record = job.record | job.params
    job.output("provenance.json").write_text(json.dumps(record, indent=1), encoding="utf-8")
