"""A progress bar that stays out of sight unless the work is long, and a terminal shows it."""

from tqdm import tqdm


def progress(total: int, unit: str) -> tqdm:
    return tqdm(total=total, unit=f" {unit}", delay=5, mininterval=2, leave=False, disable=None)
