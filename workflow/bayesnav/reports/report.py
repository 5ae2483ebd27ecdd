"""The sections that every report has."""

from collections.abc import Iterator
from functools import cache

import pandas as pd

from bayesnav.core.declarations import papers
from bayesnav.ingest.screening import LEFT_OUT
from bayesnav.reports import apa, design, page, references, tables
from bayesnav.reports import differences as comparison
from bayesnav.reports.folder import Folder
from bayesnav.reports.manuscript import Manuscript, cited, main_tables, task
from bayesnav.reports.page import Html
from bayesnav.reports.story import Own, Story
from bayesnav.reports.wording import capital, counted, group_name, listed, plain

MOST_PEOPLE, MOST_ROWS = 300, 12  # with a place of their own; and named for one reason
FILES = {"manuscript.docx": "Word", "manuscript.tex": "LaTeX", "references.bib": "BibTeX"}


class Report:
    def __init__(self, results: Folder, story: Story) -> None:
        self.results, self.story = results, story

    def about(self) -> Html:
        sample = [design.sample(self.results)] if self.results.has_people else []
        return page.element("p", " ".join([task(self.results, self.story), *sample]))

    def opening(self) -> Html:
        return self.results.heading() + self.about() + self.results.notices()

    def answers(self) -> Html:
        return self.story.headline(self.results)

    def differences(self) -> Html:
        """What follows the first figure."""
        return (self.story.differences or comparison.headline)(self.results) + self.results.losses()

    def in_brief(self) -> Html:
        if self.results.withheld:
            return self.opening() + self.results.why_withheld()
        return self.opening() + self.answers() + self.differences()

    def tables(self) -> Html:
        return page.joined(
            self.results.table(*own) for own in main_tables(self.results, self.story)
        )

    def _in_a_group(self, group: str, own: Own) -> Iterator[str]:
        trials, estimates = own("trials"), own("estimates")
        if len(estimates) and self.story.participant:
            yield self.story.participant(self.results, own)
        names = [comparison.heading(self.results, row) for row in estimates.itertuples()]
        headings = {"measure": "Measure", "value": "Estimate", "se": "SE", "value_flag": "Note"}
        yield tables.table(estimates.assign(measure=names), "", headings, fold=False)
        case, kept = self.results.analysis.case, trials.excluded == ""
        names_of = self.results.settings.get("cues", {})
        counts = (
            design.with_sizes(self.results, trials[kept]).groupby(case, sort=False).n_trials.sum()
        )
        text = listed(f"{n} {plain(names_of.get(name, name))}" for name, n in counts.items())
        text = f"Trials analysed: {text or 'none'}."
        for reason, rows in trials[~kept].groupby("excluded"):
            # As a spreadsheet numbers them. A file's own name may hold a person's.
            places = ", ".join(map(str, rows.index[:MOST_ROWS] + 2)) + (
                ", …" if len(rows) > MOST_ROWS else ""
            )
            text += (
                f" Left out, {len(rows)}: {plain(reason.removeprefix(LEFT_OUT))} "
                f"(row{'s' * (len(rows) > 1)} {places} of `trials.csv`)."
            )
        yield page.element("p", text, "soft")

    def participants(self) -> Html:
        results, trials = self.results, self.results["trials"].query("participant != ''")

        @cache
        def by_member(table: str) -> dict[tuple[str, str], pd.DataFrame]:
            return dict(list(results[table].groupby(["group", "participant"], sort=False)))

        def own(group: str, participant: str) -> Own:
            return lambda table: by_member(table).get((group, participant), results[table][:0])

        cohorts = results["people"].groupby("group").cohort.first()
        members = trials[["group", "participant"]].drop_duplicates()
        people = members.groupby([members.group.map(cohorts).fillna(0), "participant"], sort=False)
        places = []
        for (_, id), rows in list(people)[:MOST_PEOPLE]:
            parts, groups = list[str](), rows.group.tolist()
            for group in groups:
                parts += [page.element("h4", capital(group_name(group)))] if len(groups) > 1 else []
                parts += self._in_a_group(group, own(group, id))
            label = f"Participant {id}"
            if len(groups) == 1 and members.group.nunique() > 1:
                label += f", {group_name(groups[0])}"
            if lost := sum((own(group, id)("trials").excluded != "").sum() for group in groups):
                label += f" ({counted(lost, 'trial')} left out)"
            places.append(page.folded(label, page.element("div", page.joined(parts)), "person"))
        more = f" The first {MOST_PEOPLE} are shown." if len(people) > MOST_PEOPLE else ""
        text = f"{self.story.legend}{more} " + page.link("All estimates", "estimates.csv") + "."
        listing = page.element("div", page.joined(places), "people")
        return results.exclusions() + page.element("p", text, "soft") + listing

    def manuscript(self) -> Html:
        def styled(text: str) -> Html:
            runs = (page.element("i", run) if italic else run for run, italic in apa.runs(text))
            return page.element("p", Html().join(runs))

        links = Html(", ").join(page.link(name, file) for file, name in FILES.items())
        parts = [page.element("p", "This text, the main tables and the references: " + links + ".")]
        for heading, paragraphs in Manuscript.of(self.results, self.story).sections.items():
            parts += [
                page.element("h3", heading),
                page.element("blockquote", page.joined(map(styled, paragraphs))),
            ]
        return page.joined(parts)

    def sources(self, *more: str) -> Html:
        links = [
            page.link(paper.title, f"../papers/{paper.name}/report.html")
            for name, paper in papers().items()
            if name in self.results.record.get("papers", [])
        ]
        paper = page.element(
            "p",
            "The report on its paper sets it beside other results: " + Html(", ").join(links),
        )
        return page.joined(
            [
                paper if links else "",
                references.as_html([*cited(self.results, self.story), *more]),
                self.results.provenance(),
            ]
        )
