"""Choices between two responses: psychometric functions, and cue combination from them."""
