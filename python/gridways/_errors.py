"""The exceptions."""


class InputError(ValueError):
    """Bad input. The message says where, what, and how to mend it."""

    __module__ = "gridways"


class TooLargeError(InputError):
    """Sound input that is past a stated limit or the memory allowed, refused before starting."""

    __module__ = "gridways"


class MissingFileError(FileNotFoundError, InputError):
    """A path that names no file."""

    __module__ = "gridways"


class StoppedError(RuntimeError):
    """A limit ended a question whose answer has no `status` to say so."""

    __module__ = "gridways"
