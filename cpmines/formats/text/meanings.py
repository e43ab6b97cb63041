"""Trying each meaning that the symbols of a grid could have."""

import re
import shlex
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED, FLAG, count_around
from cpmines.errors import InputError
from cpmines.formats.layout import misfits
from cpmines.formats.text.cells import Cells
from cpmines.formats.text.conventions import CONVENTIONS, POSSIBLE, Convention, possible_meanings
from cpmines.formats.text.lines import quoted
from cpmines.formats.text.symbols import BLANK, DIGITS, EMOTE, NUMBERS, describe

_MARK = "?"  # A player may put it on covered cells, whatever else stands for them.
_MOST_UNKNOWN = 6
_EXCERPT_CELLS = 100_000
_CODE = re.compile(rf"-?[0-9]{{1,3}}|{EMOTE}|.")


class Meanings(NamedTuple):
    """A value for each symbol of a grid, and what speaks against it."""

    values: dict[str, int]
    convention: Convention | None
    oddities: int
    total: int | None = None
    """Where the grid shows all its mines."""


def convention_of(cells: Cells, given: Mapping[str, int], has_count: bool) -> Convention | None:
    """The first convention of the table that describes the grid."""
    present = set(cells.symbols)
    for convention in CONVENTIONS.values():
        if not convention.describes(present, given.keys()):
            continue
        if convention.is_exact and not (present - DIGITS.keys()) & convention.meanings.keys():
            continue
        if convention.fatal_mine in present and (
            has_count or cells.cells_with(convention.fatal_mine) > 1
        ):
            continue
        if _mines_shown(cells, convention, given) != -1:
            return convention
    return None


def tried(cells: Cells, convention: Convention | None, given: Mapping[str, int]) -> list[Meanings]:
    """The meanings of the convention, and all others that give each kind of cell one symbol."""
    found = []
    excerpt = _excerpt(cells)

    def against(values: Mapping[str, int]) -> int:
        cut = slice(None) if excerpt is cells else slice(2, -2)
        return int(misfits(excerpt.grid(values))[cut].sum())

    if convention:
        values = _values(cells, convention, given)
        mixed = not convention.is_exact and _mixes_symbols(values, convention, given)
        found.append(
            Meanings(
                values, convention, against(values) + mixed, _mines_shown(cells, convention, given)
            )
        )
        if convention.is_exact:
            return found
    for values in _other_meanings(cells, given):
        if not (convention and values == found[0].values):
            found.append(
                Meanings(values, None, against(values) + _further_marks(cells, values, given))
            )
    if not found:
        raise _unknown_symbol(
            cells,
            min(
                _unsaid(cells, given),
                key=lambda symbol: (symbol.upper() in POSSIBLE, cells.cells_with(symbol)),
            ),
        )
    return found


def _values(cells: Cells, convention: Convention, given: Mapping[str, int]) -> dict[str, int]:
    meanings = {**convention.meanings, **given}
    for symbol in cells.symbols:
        if symbol not in meanings:
            raise _unknown_symbol(cells, symbol, convention)
    return {symbol: meanings[symbol] for symbol in cells.symbols}


def _other_meanings(cells: Cells, given: Mapping[str, int]) -> Iterator[dict[str, int]]:
    unsaid = _unsaid(cells, given)
    if len(unsaid) > _MOST_UNKNOWN or any(_is_slip(symbol, cells) for symbol in unsaid):
        return
    said = {
        symbol: {**NUMBERS, **given}[symbol] for symbol in cells.symbols if symbol not in unsaid
    }
    open_to_doubt = [symbol for symbol in unsaid if len(possible_meanings(symbol)) > 1]
    for choice in product(*map(possible_meanings, unsaid)):
        values = said | dict(zip(unsaid, choice, strict=True))
        if all(_is_alone(symbol, values) for symbol in open_to_doubt):
            yield values


def _is_alone(symbol: str, values: Mapping[str, int]) -> bool:
    """Whether no other symbol has its meaning, but for question marks."""
    alike = {other.upper() for other, value in values.items() if value == values[symbol]}
    return len(alike - {_MARK}) == 1


def _unsaid(cells: Cells, given: Mapping[str, int]) -> list[str]:
    return [symbol for symbol in cells.symbols if symbol not in given and symbol not in NUMBERS]


def _is_slip(symbol: str, cells: Cells) -> bool:
    """Whether it is no symbol at all, or a letter or figure on one cell that is likely a typo."""
    if symbol.upper() in POSSIBLE:
        return False
    if not (_CODE.fullmatch(symbol) and symbol.isprintable()):
        return True
    is_among_codes = all(other.lstrip("-").isdigit() for other in cells.symbols)
    if not symbol.isalnum() or (is_among_codes and len(symbol) > 1):
        return False
    # Nines in the first row alone are those of a count.
    in_first_row = np.count_nonzero(cells.codes[0] == cells.symbols.index(symbol))
    return not is_among_codes and cells.cells_with(symbol) <= max(
        1, in_first_row * symbol.isdigit()
    )


def _mixes_symbols(
    values: Mapping[str, int], convention: Convention, given: Mapping[str, int]
) -> bool:
    """Whether it takes two symbols for zeros or for flags, which few people write."""
    return any(
        len({symbol.upper() for symbol, value in values.items() if value == kind}) > 1
        for kind in (0, FLAG)
    )


def _further_marks(cells: Cells, values: Mapping[str, int], given: Mapping[str, int]) -> int:
    """One question mark among other covered cells is nothing odd, but many are."""
    others = [symbol for symbol, value in values.items() if value == COVERED and symbol != _MARK]
    return cells.cells_with(_MARK) - 1 if others and _MARK in values and _MARK not in given else 0


def _mines_shown(cells: Cells, convention: Convention, given: Mapping[str, int]) -> int | None:
    """How many mines a grid gives away, or -1 if the numbers show that those are not all of them."""
    names = f"{convention.flag} {convention.hidden_mine}".upper().split()
    is_mine = {symbol: symbol.upper() in names and symbol not in given for symbol in cells.symbols}
    if not convention.shows_all_mines or not any(is_mine.values()):
        return None
    layout, grid = cells.grid(is_mine) > 0, cells.grid(_values(cells, convention, given))
    adds_up = ((grid >= COVERED) | (grid == count_around(layout))).all()
    return int(np.count_nonzero(layout)) if adds_up else -1


def _excerpt(cells: Cells) -> Cells:
    """Rows enough to judge a huge grid by, from where its numbers begin."""
    height = max(_EXCERPT_CELLS // cells.codes.shape[1], 10)
    if len(cells.codes) <= height:
        return cells
    is_number = np.array([symbol in NUMBERS for symbol in cells.symbols])
    first = next((index for index, row in enumerate(cells.codes) if is_number[row].any()), 0)
    top = max(0, first - 2)
    return cells._replace(codes=cells.codes[top : top + height])


def _unknown_symbol(cells: Cells, symbol: str, convention: Convention | None = None) -> InputError:
    cause = f"unknown symbol {quoted(symbol.replace(BLANK, ' '))}"
    if convention:
        covered, flag = convention.covered.split()[0], convention.flag.split()[0]
        cause += f": expected 0-8, {covered} for a covered cell, {flag} for a flag"
    if symbol.isprintable() and len(symbol) < 30:
        cause += (
            f"; correct it, or name it as in --symbols {shlex.quote(describe({symbol: COVERED}))}"
        )
    return cells.error(cause, symbol)
