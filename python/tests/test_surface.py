"""Public names are kept for good: a snapshot makes every change to them show in review.

After a deliberate addition, run the tests once with `SNAPSHOTS=overwrite`.
"""

import inspect
import os
from pathlib import Path

import gridways

SNAPSHOT = Path(__file__).with_name("api.txt")


def parameters(function):
    signature = inspect.signature(function)
    bare = [it.replace(annotation=it.empty) for it in signature.parameters.values()]
    return signature.replace(parameters=bare, return_annotation=signature.empty)


def describe(name, thing):
    if inspect.ismodule(thing):
        unstarred = ["list"] if thing is gridways.walks else []
        for member in sorted([*thing.__all__, *unstarred]):
            yield from describe(f"{name}.{member}", getattr(thing, member))
    elif inspect.isclass(thing):
        ours = [base for base in thing.__mro__ if base.__module__.startswith("gridways")]
        bases = [base.__name__ for base in thing.__mro__[1:] if issubclass(base, Exception)]
        yield f"class {name}({', '.join(bases)})"
        members = {member for base in ours for member in vars(base) if member[0] != "_"}
        members.update(field for base in ours for field in inspect.get_annotations(base))
        if inspect.isfunction(thing.__init__):
            yield from describe(f"{name}.__init__", thing.__init__)
        for member in sorted(member for member in members if member[0] != "_"):
            yield from describe(f"{name}.{member}", getattr(thing, member, None))
    elif inspect.isroutine(thing):
        yield f"{name}{parameters(thing)}"
    else:
        yield name


def test_the_public_names_are_as_kept():
    current = list(describe("gridways", gridways))
    if os.environ.get("SNAPSHOTS") == "overwrite":
        SNAPSHOT.write_text("\n".join(current) + "\n", "utf-8")
    assert current == SNAPSHOT.read_text("utf-8").splitlines()
