"""The exceptions."""


class InputError(ValueError):
    """Bad input. The message says where, what, and how to fix it.

    `code` names the fault for a program to match, such as "off-board" or "unreadable".
    """

    __module__ = "gridways"
    code: str = "invalid-value"


class TooLargeError(InputError):
    """Sound input that is past a stated limit or the memory allowed, refused before starting."""

    __module__ = "gridways"
    code = "size-limit"


class MissingFileError(FileNotFoundError, InputError):
    """A path that names no file."""

    __module__ = "gridways"
    code = "io"


class StoppedError(RuntimeError):
    """A limit ended a question whose answer has no `status` to say so."""

    __module__ = "gridways"
