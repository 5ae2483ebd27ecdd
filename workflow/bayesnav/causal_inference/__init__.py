"""Whether two cues share a cause, and what follows for each one's estimate."""
