"""Options and checks that several commands share, so that they read and behave alike."""

import os
import re
import stat
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from cpmines.board import LEVELS, check_size
from cpmines.engines.density import DensityChoice, density_of
from cpmines.errors import InputError
from cpmines.formats.source import STANDARD_INPUT
from cpmines.support.files import redirection_to

Command = TypeVar("Command", bound=Callable[..., Any])


class _Pair(click.ParamType[tuple[int, int]]):
    """Two whole numbers with a separator between them."""

    def __init__(self, name: str, separator: str, example: str) -> None:
        self.name = name
        self._pattern = re.compile(rf"\(?\s*(\d{{1,12}})\s*{separator}\s*(\d{{1,12}})\s*\)?", re.I)
        self._example = example

    def match(self, word: str) -> re.Match[str] | None:
        return self._pattern.fullmatch(word.strip())

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        match = self.match(value)
        if not match:
            self.fail(f"expected {self.name}, such as {self._example}, not {value!r}", param, ctx)
        return int(match[1]), int(match[2])


def share_of(word: str) -> float:
    """Such as "0.2" or "20%". Dividing by 100 would miss the decimal that the user wrote."""
    return float(f"{word[:-1].strip()}e-2" if word.endswith("%") else word)


class _Density(click.ParamType[DensityChoice]):
    name = "auto|none|SHARE"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> DensityChoice:
        word: str = value.strip().lower()
        if word in ("auto", "none"):
            return word
        try:
            share = share_of(word)
            density_of(share)
        except ValueError:
            expected = "auto, none, or a share above 0 and below 1, such as 0.2 or 20%"
            self.fail(f"expected {expected}, not {value!r}", param, ctx)
        return share


CELL = _Pair("ROW,COL", ",", "3,14")
SIZE = _Pair("WIDTHxHEIGHT", "x", "30x16")
# These check nothing, and are here for the shell to complete names. An input may be a link, and a
# missing one must stop neither the other inputs nor --watch.
INPUT = click.Path(readable=False)
OUTPUT = click.Path(path_type=Path, readable=False)
SCREEN = Path("-")

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, on one line.")
seed = click.option(
    "--seed", type=click.IntRange(min=0), metavar="S", help="Make what is random repeatable."
)
time_limit = click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    default=60,
    show_default=True,
    metavar="S",
    help="Seconds for each board; 0 for no limit.",
)
level = click.option(
    "--level", type=click.Choice(list(LEVELS), case_sensitive=False), help="A standard game."
)
size = click.option("--size", type=SIZE, metavar="WxH", help="A custom size; give --mines too.")
game_mines = click.option(
    "--mines", type=click.IntRange(min=0), metavar="N", help="The mines of a custom size."
)


class WithCells(click.Command):
    """A command whose `--cells` takes all the cells that follow it. Click has no such option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt_out: list[str] = []
        for word in args:
            if spelt_out[-2:-1] == ["--cells"] and CELL.match(word):
                spelt_out.append("--cells")
            spelt_out += word.split("=", 1) if word.startswith("--cells=") else [word]
        return super().parse_args(ctx, spelt_out)


def density(default: str | None) -> Callable[[Command], Command]:
    return click.option(
        "--density",
        type=_Density(),
        default=default,
        show_default=bool(default) or "none; auto for a screenshot",
        metavar=_Density.name,
        help="With no total: the share of mines to expect. With none, each layout counts once.",
    )


def game_shape(
    level: str | None, size: tuple[int, int] | None, mines: int | None
) -> tuple[int, int, int] | None:
    """The rows, columns and mines that the options name, or None if none was given."""
    if level and (size or mines is not None):
        raise InputError("give either --level, or --size with --mines")
    if level:
        return LEVELS[level]
    if size is None and mines is None:
        return None
    if size is None or mines is None:
        raise InputError("--size and --mines go together, as in --size 30x16 --mines 99")
    cols, rows = size
    check_size(rows, cols)
    return rows, cols, mines


def file_of(output: Path | None, *, as_json: bool = False) -> Path | None:
    """The file that `--output` names; None for `-`, which is standard output."""
    if output != SCREEN:
        return output
    if as_json:
        raise InputError("--json and --output - would both print: give --output a file")
    return None


def check_outputs(inputs: list[str], *outputs: Path | None) -> None:
    """Refuse, before any work, outputs that could not be written or that would destroy a file."""
    taken = {_identity(0 if name == STANDARD_INPUT else name): "the input" for name in inputs}
    for output in filter(None, outputs):
        if output == SCREEN:
            raise InputError("only --output can be -, for standard output: give a file")
        if (identity := _identity(output)) and identity in taken:
            raise InputError(f"will not write over {taken[identity]}", str(output))
        taken[identity] = "another output"
        if redirection_to(output) is None:
            check_apart_from_printing(output)
        try:
            if output.is_dir():
                raise InputError("cannot write it: it is a folder", str(output))
            if not output.parent.is_dir():
                raise InputError("cannot write it: its folder does not exist", str(output))
        except OSError as error:
            raise InputError(f"cannot write it: {error.strerror}", str(output)) from None


def check_apart_from_printing(file: Path) -> None:
    """Refuse a file that standard output or error is redirected to."""
    if (identity := _identity(file)) and identity in (_identity(1), _identity(2)):
        raise InputError("what is printed goes there too: name another file", str(file))


def _identity(file: str | Path | int) -> object:
    """The same for any two names or descriptors of one file; None if it stores nothing to lose."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return None if isinstance(file, int) else os.path.normcase(os.path.realpath(file))
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
