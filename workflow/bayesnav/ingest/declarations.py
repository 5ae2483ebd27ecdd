"""The first step of every kind of dataset, and its table."""

from collections.abc import Mapping, Sequence

from bayesnav.core.declarations import DISPLAY, NOTES, Column, Step, Table, text
from bayesnav.core.shared_tables import COVARIATES, GROUPS, PEOPLE
from bayesnav.ingest.settings import Dataset

READING = [name for name in Dataset.model_fields if name not in DISPLAY]


def trials_table(dataset: type[Dataset], derived: Mapping[str, Column | str]) -> Table:
    """The columns that a kind reads, and those that it derives from them."""

    def heading(name: str) -> str:
        return name.replace("_", " ").capitalize()

    columns: dict[str, Column | str] = {
        "file": text("File"),
        "line": "Line",
        "excluded": text("Reason"),
    }
    columns |= {name: text(heading(name)) for name in dataset.LABELS}
    columns |= {name: heading(name) for name in dataset.NUMBERS}
    about = (
        "Every row read, with its `file` and `line`, and under `excluded` the reason if it is left "
        "out. A trial that serves two groups has a row in each. Factors, covariates and the "
        "columns under `keep` come last"
    )
    return Table("trials", about, "", columns | dict(derived), is_open=True)


def ingestion(package: str, trials: Table, settings: Sequence[str], **other: str) -> Step:
    """Its four functions have their usual places in the kind's package, unless others are given."""
    calls = {
        "read": "trials:read_trials",
        "simulate": "simulate:simulate_dataset",
        "screen": "trials:screen",
        "check": "mistakes:likely_mistakes",
    }
    return Step(
        "ingest",
        writes=[NOTES, trials, GROUPS, PEOPLE, COVARIATES],
        settings=[*READING, *settings],
        calls={role: f"bayesnav.{package}.{name}" for role, name in (calls | other).items()},
        minutes=30,
        memory_mb=3000,
    )
