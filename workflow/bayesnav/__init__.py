"""How people combine noisy cues, prior experience and the cost of errors when they navigate."""
