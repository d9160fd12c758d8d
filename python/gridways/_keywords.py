"""The options of a call, as one dictionary."""

from typing import Any, TypeAlias

Keywords: TypeAlias = dict[str, Any]

# The parameters of the public functions that are not options of the library.
_SUBJECTS = {"self", "grid", "maze", "mazes", "queries", "board", "boards", "solution", "solutions"}
_NOT_OPTIONS = _SUBJECTS | {"executor", "judge", "options"}


def given(arguments: Keywords) -> Keywords:
    """The options among a function's `locals()`, with those that its `**options` holds."""
    keywords = {
        name: value
        for name, value in arguments.items()
        if value is not None and name not in _NOT_OPTIONS
    }
    keywords.update(arguments.get("options", ()))
    for name, value in keywords.items():
        # An option may be read twice, or sent to a worker, so an iterator becomes a list.
        if hasattr(value, "__next__"):
            keywords[name] = list(value)
    return keywords


def take(keywords: Keywords, shared: Any) -> Keywords:
    """Removes and returns the keywords that are keys of the `TypedDict` `shared`."""
    return {name: keywords.pop(name) for name in keywords.keys() & shared.__optional_keys__}
