"""Leave out responses that no person gave, such as one with a misplaced decimal point."""

import logging

import numpy as np
import pandas as pd

SLIP = 4  # times the largest size that is to be expected
REASON = "a slip, far larger than the stimuli and the other responses"


def without_slips(trials: pd.DataFrame, size: pd.Series, correct: pd.Series) -> pd.DataFrame:
    """One would swamp a mean, a slope or an SD. Sizes are judged within a person's condition.

    The largest to be expected is the largest correct one, or more if typical responses are large,
    through a gain or through noise. Medians hold until half of the responses are slips.
    """
    kept = trials.excluded == ""
    cell = [trials[key][kept] for key in ("group", "participant", "condition")]
    sizes, corrects = size[kept].groupby(cell), correct[kept].groupby(cell)
    most, typical = corrects.transform("max"), sizes.transform("median")
    largest = np.maximum(most, typical * np.fmax(most / corrects.transform("median"), 2))
    slips = ((size[kept] > SLIP * largest) & (largest > 0)).reindex(trials.index, fill_value=False)
    if slips.any() and "file" in trials:
        first = trials[slips].iloc[0]
        place = f"{first.file}, line {first.line}"
        logging.warning("Left out %d row(s) with %s, as in %s.", slips.sum(), REASON, place)
    return trials.assign(excluded=trials.excluded.mask(slips, REASON))
