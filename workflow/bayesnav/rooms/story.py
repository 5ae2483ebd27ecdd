"""What reports and manuscripts say of an experiment in rooms."""

from collections.abc import Iterator

from bayesnav.reports import apa, page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.story import Shown, Story
from bayesnav.reports.wording import listed, plain
from bayesnav.rooms import findings
from bayesnav.rooms.people import findings as people

TASKS = {
    "foraging": "foraged, with its grid and place cells recorded",
    "homing": "returned to places that it had learned",
    "blind_return": "walked back to its start in the dark",
}


def task(results: Folder) -> str:
    settings = results.settings
    rooms = listed(map(plain, settings["shapes"]))
    tasks = [TASKS[name] for name in settings["tasks"]] + ["ran a design's trials"] * bool(
        settings["design"]
    )
    believed = " or ".join(map(plain, settings["familiar"]))
    return (
        f"A simulated observer, with the senses of {settings['observer']['species']}, found its "
        f"way by sight and self-motion. It {listed(tasks)}"
        f"{', along a recorded path' * bool(settings['track'])}. The rooms were: {rooms}."
        + (f" Whichever it was in, it believed it to be {believed}." if believed else "")
    )


def headline(results: Folder) -> Html:
    parts = {"design": people.headline, "tasks": findings.headline}
    return page.joined(part(results) for key, part in parts.items() if results.settings[key])


def tables(results: Folder) -> Iterator[Shown]:
    if results.settings["design"]:
        yield from people.tables(results)
    yield findings.effects_shown(results, main=True)


def methods(results: Folder) -> Iterator[str]:
    body = results.settings["observer"]
    view = (
        ""
        if "field_of_view" in results.settings["fit"]
        else f", over a {body['field_of_view']:g}° field of view"
    )
    yield (
        "The model was the ideal observer of Kang et al., with our parameters. It filtered "
        "position and "
        f"heading on a grid with {results.settings['headings']} headings, from self-motion with "
        f"Gaussian noise and from images {body['pixels']} pixels high with "
        f"Poisson noise{view}."
    )
    if dark := results.settings["darkness"]:
        yield f"It was dark from {dark[0]:g} to {dark[1]:g} s of each return or session."
    if results.settings["design"]:
        yield from people.methods(results)
    if results.settings["tasks"]:
        yield f"Intervals were Student's, over {results.settings['runs']} independent runs."


def results(results: Folder) -> Iterator[str]:
    if results.settings["design"]:
        yield from people.results(results)
    if results.settings["tasks"]:
        yield findings.NOTICE
    for label, rows in findings.main_effects(results).groupby("label", sort=False):
        cases = (
            f"{plain(row.case)}, {apa.estimate(row, 'estimate')}" for _, row in rows.iterrows()
        )
        yield f"{label} was: {'; '.join(cases)}."


STORY = Story(
    task=task,
    headline=headline,
    methods=methods,
    results=results,
    tables=tables,
    references=lambda results: ["kang", *["hartley2004"] * bool(results.settings["design"])],
)
