"""The parts of docs/ that are written from results, so that no figure in them is typed."""
