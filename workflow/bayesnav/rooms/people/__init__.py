"""A lab's own trials, run by the observer, and the observer held against people."""
