"""Power over a plan's grid of designs."""

from bayesnav.pipeline.job import Job
from bayesnav.planning.power import from_pilot, power_table, with_pilot
from bayesnav.planning.settings import Plan


def main(job: Job) -> None:
    plan = Plan(**job.params["settings"])
    place = f"plans.{job.params['name']}"
    pilot = None
    if plan.pilot:
        pilot = from_pilot(job.read("trials"), plan.pilot_group, place)
        plan = with_pilot(plan, pilot, place)
    in_doubt = pilot if "sd_spread" not in job.params["settings"] else None
    job.save_record(settings=plan.model_dump(), simulated=True, spread_from_pilot=bool(in_doubt))
    job.write(power=power_table(plan, job.params["seed"], in_doubt))
