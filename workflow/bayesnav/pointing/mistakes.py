"""Likely mistakes in pointing trials: units, axes, and a design unlike the configured one."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.notices import Notice
from bayesnav.ingest.mistakes import misplaced
from bayesnav.pointing.columns import point, usable
from bayesnav.pointing.settings import Pointing
from bayesnav.pointing.trials import design_mismatches


def likely_mistakes(trials: pd.DataFrame, dataset: Pointing, name: str) -> Iterator[Notice]:
    main, motor = usable(trials, "main"), usable(trials, "motor")
    for mismatch in design_mismatches(main, dataset):
        yield Notice(
            f"The {mismatch} as datasets.{name} says. The ideal observer, and every comparison "
            "with it, is wrong until they agree.",
            "design",
        )
    # Leaning on the prior shrinks responses, so in the main task only a large factor is suspect.
    found = [*misplaced(main, point(main, "centroid"), point(main, "response"), name, 9)]
    yield from found or misplaced(motor, point(motor, "target"), point(motor, "response"), name)
