"""The public names, signatures and fields are promised for good: `surface.txt` may only grow."""

import dataclasses
import inspect
from pathlib import Path

import cpmines
import cpmines.mastermind
from cpmines.reading import ReadOptions

ROOT = Path(__file__).parent.parent
MODULES = cpmines, cpmines.mastermind
INSTANCES = {
    cpmines.InputError: cpmines.InputError(""),
    cpmines.FairGame: cpmines.FairGame(),
    cpmines.mastermind.Codebreaker: cpmines.mastermind.Codebreaker(),
    cpmines.mastermind.Contradiction: cpmines.mastermind.Contradiction(()),
}
"""Of the classes whose attributes only an instance shows."""
CONSTRUCTED = {"Board", "Codebreaker", "FairGame", "Formula", "Turn"}
"""Users make these. Of the other classes they only read instances, so fields may come between."""


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return str(inspect.Signature(bare))


def members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("cpmines")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    if cls in INSTANCES:
        names |= vars(INSTANCES[cls]).keys()
    return sorted(name for name in names if not name.startswith("_"))


def describe(name, value):
    if inspect.isfunction(value):
        yield name + signature(value)
    elif inspect.isclass(value):
        bases = ", ".join(base.__name__ for base in value.__bases__ if base is not object)
        yield f"class {name}({bases})" if bases else f"class {name}"
        if value.__name__ in CONSTRUCTED:
            yield name + signature(value)
        for member in members(value):
            got = getattr(value, member, None)
            yield f"{name}.{member}{signature(got) if callable(got) else ''}"
    else:
        yield f"{name} = {value!r}"


def surface():
    for module in MODULES:
        prefix = "" if module is cpmines else "mastermind."
        for name in module.__all__:
            yield from describe(prefix + name, getattr(module, name))
    yield f"options: {', '.join(ReadOptions.__annotations__)}"


def test_the_surface_is_as_promised():
    assert list(surface()) == (ROOT / "tests" / "surface.txt").read_text().splitlines()
