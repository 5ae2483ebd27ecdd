"""What reports and manuscripts say of an experiment in rooms."""

from collections.abc import Iterator

from bayesnav.reports import apa
from bayesnav.reports.folder import Folder
from bayesnav.reports.story import Story
from bayesnav.reports.wording import listed, plain
from bayesnav.rooms import findings

TASKS = {
    "foraging": "foraged, with its grid and place cells recorded",
    "homing": "returned to places that it had learned",
    "blind_return": "walked back to its start in the dark",
}


def task(results: Folder) -> str:
    settings = results.settings
    rooms = listed(map(plain, settings["shapes"]))
    believed = " or ".join(map(plain, settings["familiar"]))
    return (
        f"A simulated observer, with the senses of {settings['observer']['species']}, found its "
        f"way by sight and self-motion. It {listed(TASKS[name] for name in settings['tasks'])}"
        f"{', along a recorded path' * bool(settings['track'])}. The rooms were: {rooms}."
        + (f" Whichever it was in, it believed it to be {believed}." if believed else "")
    )


def methods(results: Folder) -> Iterator[str]:
    body = results.settings["observer"]
    yield (
        "It was the ideal observer of Kang et al., with our parameters. It filtered position and "
        f"heading on a grid with {results.settings['headings']} headings, from self-motion with "
        f"Gaussian noise and from images {body['pixels']} pixels high with "
        f"Poisson noise, over a {body['field_of_view']:g}° field of view."
    )
    if dark := results.settings["darkness"]:
        yield f"It was dark from {dark[0]:g} to {dark[1]:g} s of each return or session."
    yield f"Intervals were Student's, over {results.settings['runs']} independent runs."


def results(results: Folder) -> Iterator[str]:
    yield findings.NOTICE
    for label, rows in findings.main_effects(results).groupby("label", sort=False):
        cases = (
            f"{plain(row.case)}, {apa.estimate(row, 'estimate')}" for _, row in rows.iterrows()
        )
        yield f"{label} was: {'; '.join(cases)}."


STORY = Story(
    task=task,
    headline=findings.headline,
    methods=methods,
    results=results,
    tables=lambda results: [findings.effects_shown(results, main=True)],
    references=lambda _: ["kang"],
)
