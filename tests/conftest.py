import os

# The tests already run side by side, and more threads would only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
