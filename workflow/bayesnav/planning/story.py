"""What reports and manuscripts say of a plan."""

from collections.abc import Iterator

from bayesnav.planning import findings
from bayesnav.reports.folder import Folder
from bayesnav.reports.story import Shown, Story
from bayesnav.reports.wording import number, percent


def task(results: Folder) -> str:
    return (
        f"We simulated {len(results['power'])} designs of a study with two cues, to find how many "
        f"people and trials it takes to detect {findings.effect(results.settings)}."
    )


def methods(results: Folder) -> Iterator[str]:
    plan = results.settings
    yield (
        f"Each design had {plan['cohorts']:,} cohorts, whose responses were "
        f"{findings.responses(plan)}. The "
        f"two cues alone gave typical SDs of {number(plan['sd_cue_a'], 2)} and "
        f"{number(plan['sd_cue_b'], 2)} {plan['unit']}, whose logs varied between people by "
        f"{number(plan['sd_spread'], 2)}."
    )


def tables(results: Folder) -> Iterator[Shown]:
    designs, shares = (
        results["power"].sort_values("cost"),
        "power power_low power_high false_positives",
    )
    yield Shown(
        "power",
        f"Every design, cheapest first. Conflicts are in {results.settings['unit']}, and costs in "
        "trials.",
        f"participants trials conflict cost {shares}",
        designs.assign(**designs[shares.split()].map(percent)),
    )


STORY = Story(
    task=task,
    headline=findings.headline,
    methods=methods,
    results=lambda results: [findings.advice(results)],
    tables=tables,
    references=lambda _: ["mcnamara2022"],
)
