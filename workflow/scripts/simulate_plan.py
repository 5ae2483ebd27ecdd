"""Power over a plan's grid of designs."""

from bayesnav.pipeline.job import Job, run
from bayesnav.planning.power import from_pilot, power_table
from bayesnav.planning.settings import Plan


def main(job: Job) -> None:
    plan = Plan(**job.params["settings"])
    if plan.pilot:
        place = f"plans.{job.params['name']}"
        plan = plan.model_copy(update=from_pilot(job.read("trials"), plan.pilot_group, place))
    job.save_record(settings=plan.model_dump(), simulated=True)
    job.write(power=power_table(plan, job.params["seed"]))


if __name__ == "__main__":
    run(main)
