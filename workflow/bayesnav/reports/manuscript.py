"""Methods, results, the main tables and the references, for Word and for LaTeX."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, Self

import pandas as pd

from bayesnav.reports import apa, comparisons, design, page, references
from bayesnav.reports.folder import Folder
from bayesnav.reports.latex import escaped
from bayesnav.reports.story import Shown, Story
from bayesnav.reports.tables import formatted

WITHHELD = "The findings are withheld, because the input has a likely mistake. See the report."


def task(results: Folder, story: Story) -> str:
    return results.settings.get("description") or story.task(results)


def main_tables(results: Folder, story: Story) -> list[Shown]:
    shown = [*story.tables(results), *(comparisons.tables(results) if results.has_people else [])]
    return [own for own in shown if len(results[own.name] if own.rows is None else own.rows)]


def cited(results: Folder, story: Story) -> list[str]:
    compared = comparisons.references(results) if results.has_people else []
    return [*story.references(results), *compared, *results.citations]


class Manuscript(NamedTuple):
    title: str
    sections: dict[str, list[str]]  # paragraphs
    tables: list[tuple[str, pd.DataFrame]]  # with their captions
    cited: list[str]

    @classmethod
    def of(cls, results: Folder, story: Story) -> Self:
        if results.withheld:
            return cls(results.title, {"Results": [WITHHELD]}, [], [])
        methods, found = [task(results, story)], list(story.results(results))
        if results.has_people:
            methods += [design.sample(results), *design.exclusions(results)]
            methods += [*story.methods(results), *comparisons.methods(results)]
            found += comparisons.results(results)
        else:
            methods += story.methods(results)
        methods.append(f"The analyses ran in bayesnav {version('bayesnav')}.")
        label = [page.SIMULATED] if results.simulated and results.has_people else []
        sections = {"Method": [" ".join(methods)], "Results": [*label, *filter(None, found)]}
        tables = [
            (own.caption, formatted(*results.rows_and_headings(own.name, own.columns, own.rows)))
            for own in main_tables(results, story)
        ]
        return cls(results.title, sections, tables, cited(results, story))

    def _latex(self) -> Iterator[str]:
        def text(plain: str) -> str:
            runs = apa.runs(" ".join(plain.split()))
            return "".join(rf"\textit{{{run}}}" if italic else escaped(run) for run, italic in runs)

        yield r"\documentclass{article}"
        yield r"\usepackage[T1]{fontenc}"
        yield r"\usepackage[margin=15mm, landscape]{geometry}"
        yield r"\usepackage{booktabs, longtable}"
        yield r"\begin{document}"
        yield rf"\section*{{{text(self.title)}}}"
        for heading, paragraphs in self.sections.items():
            yield rf"\subsection*{{{heading}}}"
            yield from (f"{text(paragraph)}\n" for paragraph in paragraphs)
        for caption, table in self.tables:
            head, *rows = (
                " & ".join(map(text, row)) + r" \\" for row in [table.columns, *table.values]
            )
            yield rf"{{\footnotesize\begin{{longtable}}{{{'l' * table.shape[1]}}}"
            yield from (rf"\caption{{{text(caption)}}} \\", r"\toprule", head, r"\midrule", *rows)
            yield r"\bottomrule\end{longtable}}" + "\n"
        yield r"\nocite{*}\bibliographystyle{apalike}\bibliography{references}"
        yield r"\end{document}"

    def save_for_latex(self, tex: Path, bib: Path) -> None:
        tex.write_text("\n".join(self._latex()) + "\n", encoding="utf-8")
        bib.write_text(references.as_bibtex(self.cited), encoding="utf-8")

    def save_for_word(self, path: Path) -> None:
        import docx  # a paper's report has no use for it
        from docx.enum.section import WD_ORIENT
        from docx.enum.style import WD_STYLE_TYPE

        document = docx.Document()
        document.core_properties.author = document.core_properties.comments = ""
        document.add_heading(self.title, 1)
        for heading, paragraphs in self.sections.items():
            document.add_heading(heading, 2)
            for text in paragraphs:
                paragraph = document.add_paragraph()
                for run, italic in apa.runs(text):
                    paragraph.add_run(run).italic = italic or None
        document.add_heading("References", 2)
        for text in sorted(map(references.as_text, references.looked_up(self.cited).values())):
            document.add_paragraph(text)
        wide = document.add_section()
        wide.orientation = WD_ORIENT.LANDSCAPE
        wide.page_width, wide.page_height = wide.page_height, wide.page_width
        wide.left_margin = wide.right_margin = docx.shared.Cm(1.5)
        small = document.styles.add_style("Table text", WD_STYLE_TYPE.PARAGRAPH)
        small.font.size = docx.shared.Pt(8)
        for number, (caption, table) in enumerate(self.tables, 1):
            document.add_paragraph(f"Table {number}. {caption}", "Caption")
            grid = document.add_table(len(table) + 1, table.shape[1], "Light Shading")
            for row, texts in zip(grid.rows, [table.columns, *table.values], strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
                    cell.paragraphs[0]._p.style = small.style_id
        document.save(str(path))
