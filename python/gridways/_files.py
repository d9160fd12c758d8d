"""Telling a file's name from its text."""

import os
import re
from pathlib import Path

from ._errors import InputError, MissingFileError

_MAX_NAME_LENGTH = 4096
_FILE_ENDING = re.compile(r"[^.]\.[a-z][a-z0-9]{1,4}$")


def is_file(value: object) -> bool:
    return isinstance(value, (str, bytes, bytearray, os.PathLike))


def read(value: object) -> tuple[bytes, str | None]:
    """The bytes of a path, a text or bytes, and the name of the file if there is one."""
    if isinstance(value, (bytes, bytearray)):
        return bytes(value), None
    if isinstance(value, str) and not _is_name(value):
        return value.encode(errors="replace"), None
    if not isinstance(value, (str, os.PathLike)):
        raise InputError(f"cannot read a {type(value).__name__}; give a path, text or bytes")
    name = os.fsdecode(value)
    if os.path.isdir(name):
        raise InputError(f"{name}: this is a folder; name a file in it")
    try:
        return Path(name).read_bytes(), name.encode(errors="replace").decode()
    except (FileNotFoundError, NotADirectoryError):
        raise MissingFileError(f"{name}: there is no such file; check the path") from None


def _is_name(text: str) -> bool:
    if len(text) > _MAX_NAME_LENGTH or "\n" in text or "\0" in text:
        return False
    return _FILE_ENDING.search(text) is not None or os.path.isfile(text)
