"""Power for cue-combination experiments that have not been run yet."""
