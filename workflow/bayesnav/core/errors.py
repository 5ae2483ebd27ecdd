"""The one error that users are meant to read."""


class InputError(Exception):
    """A fault in the config or the data. The message names its place, its cause and its cure."""
