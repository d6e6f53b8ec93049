"""The one kind of error that users are meant to see."""


class InterplayError(Exception):
    """A failure whose message names the file or setting and the cause. The command prints it without a traceback."""
