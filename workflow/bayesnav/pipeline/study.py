"""The steps that belong to no kind and no paper."""

from bayesnav.core.declarations import NOTES, Analysis, Step, Table, text
from bayesnav.core.shared_tables import CLAIMS

PROVENANCE, FIGURES, HEADLINE = "provenance.json", "figures", "headline.html"
RECORD = Step("record", reads=[NOTES], writes=[PROVENANCE])
DRAW, DRAW_PAPER = Step("draw", writes=[FIGURES]), Step("draw_paper", writes=[FIGURES])
RENDER_PAPER = Step("render_paper", writes=["report.html", "report.ipynb", HEADLINE])
MANUSCRIPT = ("manuscript.docx", "manuscript.tex", "references.bib")
RENDER_VALIDATION = Step("render_validation", writes=RENDER_PAPER.writes)
RENDER = Step("render", writes=[*RENDER_PAPER.writes, *MANUSCRIPT])

SCORECARD = Table(
    "scorecard",
    "Each published claim, our value, its basis and status, and how far and why it differs",
    "paper claim",
    {
        name: text(name.capitalize())
        for name in (
            "paper",
            "claim",
            "published",
            "ours",
            "basis",
            "status",
            "gap",
            "why",
            "evidence",
        )
    },
)
BENCHMARK = Table(
    "benchmark",
    "From `snakemake benchmark`: our time beside that of the usual way",
    "task size",
    {
        "task": text("Task"),
        "size": text("Size"),
        "seconds": "Seconds",
        "peak_mb": "Peak memory (MB)",
        "baseline": text("Baseline"),
        "baseline_seconds": "Its seconds",
        "ratio": "Ratio",
    },
    by_model=".*",
)
SCORE = Step("score", reads=[CLAIMS], writes=[SCORECARD])
INDEX = Step("write_index", writes=["index.html"])
TIME = Step("time_tasks", writes=[BENCHMARK], on_request=True, minutes=90, memory_mb=6000)
COMPILE = Step("compile_observer", writes=["compiled"])
STUDY = Analysis(name="study", steps=[SCORE, INDEX, TIME, COMPILE])
