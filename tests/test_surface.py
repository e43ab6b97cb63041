"""The public surface is what the manual shows. Whatever it does not show is free to change.

The promises are read from the manual's tables and inline code. Its `pycon` examples are run by
`test_docs.py`.
"""

import ast
import dataclasses
import inspect
import re
from contextlib import suppress
from typing import get_args, get_type_hints

import pytest

import cpmines
from cpmines import mastermind
from tests.manual import PAGES, ROOT, blocks

MANUAL = [page for page in PAGES if page.name not in ("CHANGELOG.md", "how-it-works.md")]
"""Those two also name what is past and what is private."""
PUBLIC = {name: getattr(home, name) for home in (cpmines, mastermind) for name in home.__all__}
CLASSES = [value for value in PUBLIC.values() if inspect.isclass(value)]
INSTANCES = [cpmines.InputError(""), cpmines.FairGame(), mastermind.Contradiction(())]
"""Of the classes whose fields only an instance shows."""
FOREIGN_CALLS = {"array2d", "print", "sys.set_int_max_str_digits"}


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def code_in(text):
    return re.findall(r"`([^`]+)`", text)


def names_in(text):
    return [code for code in code_in(text) if code.isidentifier()]


def columns(heading):
    """Each column whose heading matches: the match, and for each row its cells from there on."""
    for page in MANUAL:
        for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.M):
            head, _, *rows = (re.split(r"(?<!\\)\|", line) for line in table.splitlines())
            for index, cell in enumerate(head):
                if match := re.fullmatch(heading, cell.strip()):
                    yield match, [row[index:] for row in rows]


def shown_fields():
    for match, rows in columns(r".*field of `(\w+)`"):
        yield from ((match[1], field) for row in rows for field in names_in(row[0]))
    for _, rows in columns("class"):
        yield from ((*names_in(row[0]), field) for row in rows for field in names_in(row[1]))


def shown_calls():
    """Each signature or call in inline code, as a function's name and what is in its brackets."""
    for code in sorted({code for page in MANUAL for code in code_in(prose(page))}):
        match = re.fullmatch(r"(?:cpmines\.)?([\w.]+)\((.*)\)", code, re.S)
        if match and match[1] not in FOREIGN_CALLS:
            yield match[1], match[2]


def has_field(cls, name):
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    holders = [cls, *(instance for instance in INSTANCES if type(instance) is cls)]
    return name in (field.name for field in fields) or any(hasattr(it, name) for it in holders)


def functions_called(name):
    """The manual often leaves out a method's class, so `solve` may be either of two."""
    owner, _, last = name.rpartition(".")
    owners = [PUBLIC[owner]] if owner in PUBLIC else CLASSES
    methods = [getattr(cls, last) for cls in owners if callable(getattr(cls, last, None))]
    return [PUBLIC[name], *methods] if name in PUBLIC else methods


def takes(function, shown):
    """Whether every use that these arguments promise is open to a caller."""
    real = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    try:
        promised = ast.parse(f"def f({shown}): pass").body[0].args
    except SyntaxError:  # It is a call with values, such as `with_flags("trust")`.
        call = ast.parse(f"f({shown})").body[0].value
        with suppress(TypeError):
            inspect.Signature(real).bind_partial(*call.args, **{k.arg: k for k in call.keywords})
            return True
        return False

    in_order = [each.name for each in real if each.kind is each.POSITIONAL_OR_KEYWORD]
    defaults = [None] * (len(promised.args) - len(promised.defaults)) + promised.defaults
    names = [argument.arg for argument in promised.args + promised.kwonlyargs]
    by_name = {each.name: each for each in real if each.kind is not each.POSITIONAL_ONLY}
    for place, (name, default) in enumerate(
        zip(names, defaults + promised.kw_defaults, strict=True)
    ):
        if name not in by_name:
            return False
        # `on_turn=f` shows no default, and nor does a value for a keyword that has none to show.
        if isinstance(default, ast.Name) or by_name[name].default is ...:
            continue
        if default and ast.literal_eval(default) != by_name[name].default:
            return False
        if place < len(promised.args) and in_order[place : place + 1] != [name]:
            return False
    others = [each for each in real if each.name not in names]
    takes_options = any(each.kind is each.VAR_KEYWORD for each in others)
    if promised.kwarg and not takes_options:
        return False
    return all(each.default is not each.empty or each.kind is each.VAR_KEYWORD for each in others)


@pytest.mark.parametrize(("name", "shown"), list(shown_calls()))
def test_a_function_takes_the_arguments_that_are_shown(name, shown):
    assert any(takes(function, shown) for function in functions_called(name))


@pytest.mark.parametrize(
    ("function", "fits"),
    [
        (lambda board, cell=None, *, limit=60: None, True),
        (lambda board, cell=None, extra=0, *, limit=60, more=0: None, True),
        (lambda grid, cell=None, *, limit=60: None, False),
        (lambda board, extra=0, cell=None, *, limit=60: None, False),
        (lambda board, *, cell=None, limit=60: None, False),
        (lambda board, cell=None, *, limit=30: None, False),
        (lambda board, cell=None, *, limit=60, needed: None, False),
        (lambda board, cell=None: None, False),
    ],
)
def test_a_signature_may_only_gain_arguments_that_have_defaults(function, fits):
    assert takes(function, "board, cell=None, *, limit=60") == fits


def test_a_class_has_the_fields_that_are_shown():
    fields = list(shown_fields())
    assert [(name, field) for name, field in fields if not has_field(PUBLIC[name], field)] == []
    # A `Codebreaker` has only methods, and these errors have only their text.
    unlisted = {cls.__name__ for cls in CLASSES} - {name for name, _ in fields}
    assert unlisted <= {"Codebreaker", "Error", "InconsistentBoard", "LimitReached"}


@pytest.mark.parametrize("reader", [cpmines.read_board, cpmines.parse_board])
def test_the_readers_take_the_options_that_are_shown(reader):
    ((_, rows),) = columns("Python keyword")
    (options,) = get_args(get_type_hints(reader)["options"])
    assert {code_in(row[0])[0].partition("=")[0] for row in rows} <= options.__annotations__.keys()


def test_the_errors_that_are_shown_have_their_bases():
    ((_, rows),) = columns("error")
    assert all(issubclass(PUBLIC[names_in(row[0])[0]], cpmines.Error) for row in rows)
    assert issubclass(cpmines.InputError, ValueError)


def test_the_names_that_are_shown_are_exported():
    shown = {
        name
        for _, rows in columns("functions and classes")
        for row in rows
        for name in names_in(row[0])
    }
    for page in MANUAL:
        shown |= set(re.findall(r"(?<![\w/])cpmines\.(\w+)\b(?!\.)", page.read_text("utf-8")))
    exports = re.search(r"exports (.*?)\.\s", prose(ROOT / "docs/mastermind.md"), re.S)
    assert shown - {"mastermind", "__all__"} <= set(cpmines.__all__)
    assert set(names_in(exports[1])) <= set(mastermind.__all__)


def test_nothing_is_exported_that_the_manual_does_not_name():
    code = [piece for page in MANUAL for piece in code_in(prose(page)) + blocks(page, "pycon")]
    assert PUBLIC.keys() <= set(re.findall(r"\w+", " ".join(code)))
