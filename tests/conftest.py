import gc
import os

import pytest

# The tests already run side by side, and more threads would only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Hundreds of jobs import the package, and need not each compile it.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A file's tests share a worker. So do files that need the same loops, or both would compile them.
SHARE_LOOPS = {
    "rooms": ["observer", "rooms", "room_designs"],
    "fits": [
        "causal_inference",
        "magnitude",
        "triangle",
        "likelihoods",
        "parallel",
        "reports",
        "reproduction",
    ],
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    groups = {f"test_{file}": group for group, files in SHARE_LOOPS.items() for file in files}
    for item in items:
        item.add_marker(pytest.mark.xdist_group(groups.get(item.path.stem, item.path.stem)))
    gc.freeze()  # the libraries are loaded, and hold no garbage to search for
