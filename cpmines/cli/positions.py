"""`cpmines generate --reveal`: its share, and where its positions go."""

import math
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from cpmines.app import serialiser
from cpmines.board import Board
from cpmines.cli import options, terminal
from cpmines.cli.json_lines import print_json
from cpmines.errors import InputError
from cpmines.formats.writers import format_board, write_board
from cpmines.support.files import write_whole
from cpmines.support.words import counted_noun

_BOARD_SUFFIXES = (".mine", ".txt", ".url")
_MOST_FILES = 100_000


class Share(click.ParamType[float]):
    name = "SHARE"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            share = options.share_of(value.strip())
        except ValueError:
            share = math.nan
        if not 0 <= share <= 1:
            expected = "a share from 0 to 1, such as 0.3 or 30%"
            self.fail(f"expected {expected}, not {value!r}", param, ctx)
        return share


def give_positions(boards: Iterator[Board], count: int, output: Path | None, as_json: bool) -> None:
    """Print or write the first `count` boards."""
    boards = islice(boards, min(count, sys.maxsize))
    if as_json:
        boards = _printed_as_json(boards)
    if output:
        names = _write(boards, count, output)
        if not as_json:
            click.echo(terminal.printable(f"{counted_noun(count, 'position')} in {names}"))
    else:
        for index, board in enumerate(boards):
            if not as_json:
                click.echo(("\n" if index else "") + format_board(board), nl=False)


def _printed_as_json(boards: Iterator[Board]) -> Iterator[Board]:
    for board in boards:
        print_json(serialiser.position(board))
        yield board


def _write(boards: Iterator[Board], count: int, output: Path) -> str:
    """Returns the names of the files, in words."""
    if output.suffix.lower() == ".mbf":
        cause = "an .mbf file holds where the mines are, not a position: write .mine"
        raise InputError(cause, str(output))
    if output.suffix.lower() not in _BOARD_SUFFIXES:
        options.check_outputs([], output)
        lines = (f"{serialiser.dumps(serialiser.position(board))}\n" for board in boards)
        write_whole(output, map(str.encode, lines))
        return str(output)

    files = _numbered(output, count)
    options.check_outputs([], *files)
    with terminal.progress("Positions", count) as advance:
        for board, file in zip(boards, files, strict=True):
            write_board(board, file)
            advance(1)
    return f"{files[0]} to {files[-1]}" if count > 1 else str(output)


def _numbered(output: Path, count: int) -> list[Path]:
    """A board file holds one board. The numbers are padded so that a wildcard keeps their order."""
    if count == 1:
        return [output]
    if count > _MOST_FILES:
        raise InputError(f"--count is at most {_MOST_FILES:,} for board files: write .jsonl")
    width = len(str(count))
    return [output.with_stem(f"{output.stem}-{number:0{width}}") for number in range(1, count + 1)]
