"""What a reader of the results should know about the input."""

from typing import NamedTuple


class Notice(NamedTuple):
    text: str
    # Marks a likely mistake. Verdicts are withheld until it is mended or listed under `confirmed`.
    check: str = ""
    files: str = ""  # for the terminal alone, as files are often named after people

    def __str__(self) -> str:
        return f"{self.text} ({self.files})" if self.files else self.text
