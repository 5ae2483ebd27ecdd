"""A progress bar that stays out of sight unless the work is long, and a terminal shows it."""

import threading

from tqdm import tqdm

tqdm.monitor_interval = 0  # a process with a thread cannot fork safely
tqdm.set_lock(threading.RLock())  # its usual one starts a process


def progress(total: int, unit: str) -> tqdm:
    return tqdm(total=total, unit=f" {unit}", delay=5, mininterval=2, leave=False, disable=None)
