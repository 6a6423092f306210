"""The one exception that users are meant to see."""


class InputError(ValueError):
    """A file or option that porolib refuses. The message names the cause and what settles it."""
