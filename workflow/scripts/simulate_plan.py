"""Power over a plan's grid of designs."""

import json

from bayesnav.core.declarations import NOTES
from bayesnav.core.errors import InputError
from bayesnav.cue_combination.calibration.conclusions import Assumptions
from bayesnav.pipeline.job import WITHHELD, Job
from bayesnav.planning.pilots import from_pilot, with_pilot
from bayesnav.planning.power import power_table


def main(job: Job) -> None:
    plan, place, pilot = job.settings, f"plans.{job.name}", None
    if plan.pilot:
        if json.loads(job.input(NOTES).read_bytes())[WITHHELD]:
            raise InputError(f"its pilot has a likely mistake. Mend {plan.pilot} first.")
        stated = job.params["pilot"]
        assumed = Assumptions(
            correlation=stated["cue_correlation"] or 0, circular=bool(stated["circular"])
        )
        pilot = from_pilot(job.read("trials"), plan.pilot_group, place, assumed)
        plan = with_pilot(plan, pilot, place)
    within = plan.difference and plan.difference.varies == "within"  # the same people, twice
    in_doubt = pilot if "sd_spread" not in job.given and not within else None
    job.save_notes(settings=plan.model_dump(), simulated=True, spread_from_pilot=bool(in_doubt))
    job.write(power=power_table(plan, job.seed, in_doubt))
