import gc
import os

# The tests already run side by side, and more threads would only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Hundreds of jobs import the package, and need not each compile it.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    gc.freeze()  # the libraries are loaded, and hold no garbage to search for
