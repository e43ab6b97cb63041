"""Trying each meaning that the symbols of a grid could have."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED, FLAG, Mask, count_around
from cpmines.edges import Edges
from cpmines.errors import InputError
from cpmines.formats.layout import misfits, unopened_by_zeros
from cpmines.formats.text.cells import CODE, Cells
from cpmines.formats.text.conventions import ANYTHING, CONVENTIONS, POSSIBLE, Convention
from cpmines.formats.text.lines import quoted
from cpmines.formats.text.symbols import BLANK, DIGITS, NUMBERS, describe
from cpmines.support.messages import Keyword, Message

_MARK = "?"  # A player may put it on covered cells, whatever else stands for them.
_USUAL_ODDITIES_OF_A_WRONG_FLAG = 3
_MOST_UNKNOWN = 6
_EXCERPT_CELLS = 100_000

Values = Mapping[str, int]


class Meanings(NamedTuple):
    """A value for each symbol of a grid, and how much speaks against it."""

    values: Values
    oddities: int
    convention: Convention | None = None
    total: int | None = None
    """Where the grid shows all its mines."""
    is_guess: bool = False


def convention_of(cells: Cells, given: Values, has_count: bool) -> Convention | None:
    """The first convention of the table that describes the grid."""
    present = set(cells.symbols)
    for each in CONVENTIONS.values():
        if not each.describes(present, given.keys()):
            continue
        if each.fatal_mine in present and (has_count or cells.number_of(each.fatal_mine) > 1):
            continue
        if (layout := _mines_shown(cells, each, given)) is not None:
            grid = cells.grid(_values(cells, each, given))
            if ((grid < COVERED) & (grid != count_around(layout))).any():
                continue
        return each
    return None


def tried(
    cells: Cells, convention: Convention | None, given: Values, edges: Edges
) -> list[Meanings]:
    """The meanings of the convention, and all others that give each kind of cell one symbol."""
    found = []
    if convention:
        values = _values(cells, convention, given)
        is_mixed = not convention.is_exact and any(
            len(_symbols_for(kind, values)) > 1 for kind in (0, FLAG)
        )
        misfit = _oddities(cells, values, edges, is_guess=False)
        layout = _mines_shown(cells, convention, given)
        total = None if layout is None else int(np.count_nonzero(layout))
        # Few people write two symbols for flags, so there the convention counts only if it fits.
        found.append(
            Meanings(values, misfit + is_mixed, convention, total, is_mixed and misfit > 0)
        )
        if convention.is_exact:
            return found
    is_guess = not {*DIGITS, *given}.issuperset(cells.symbols)
    for values in _other_values(cells, given):
        if not (convention and values == found[0].values):
            oddities = _oddities(cells, values, edges, is_guess=is_guess)
            oddities += _further_marks(cells, values)
            found.append(Meanings(values, oddities, is_guess=is_guess))
    if not found:
        unsaid = [symbol for symbol in cells.symbols if symbol not in {**DIGITS, **given}]
        rarest = min(unsaid, key=lambda each: (each.upper() in POSSIBLE, cells.number_of(each)))
        raise _unknown_symbol(cells, rarest)
    return _in_doubt_of_a_wrong_flag(found) or found


def _in_doubt_of_a_wrong_flag(found: Sequence[Meanings]) -> list[Meanings]:
    """Late in a game, a convention with a wrong flag can fit with flags and covered cells swapped.

    The numbers cannot tell which is meant, so the two are made to tie.
    """
    usual = found[0]
    is_slightly_off = 0 < usual.oddities <= _USUAL_ODDITIES_OF_A_WRONG_FLAG
    if not (usual.convention and is_slightly_off and {COVERED, FLAG} <= {*usual.values.values()}):
        return []
    swap = {COVERED: FLAG, FLAG: COVERED}
    swapped = {symbol: swap.get(value, value) for symbol, value in usual.values.items()}
    rivals = [each for each in found if each.values == swapped and not each.oddities]
    return rivals and [each._replace(oddities=1, is_guess=True) for each in (usual, *rivals)]


def _values(cells: Cells, convention: Convention, given: Values) -> Values:
    meanings = {**convention.meanings, **given}
    for symbol in cells.symbols:
        if symbol not in meanings:
            raise _unknown_symbol(cells, symbol)
    return {symbol: meanings[symbol] for symbol in cells.symbols}


def _other_values(cells: Cells, given: Values) -> Iterator[Values]:
    said = {**NUMBERS, **given}
    options = {
        symbol: (said[symbol],) if symbol in said else _possible_meanings(symbol, cells)
        for symbol in cells.symbols
    }
    unknown = [symbol for symbol in options if len(options[symbol]) > 1]
    if len(unknown) > _MOST_UNKNOWN:
        return
    for choice in product(*options.values()):
        values = dict(zip(options, choice, strict=True))
        if all(len(_symbols_for(values[symbol], values) - {_MARK}) == 1 for symbol in unknown):
            yield values


def _possible_meanings(symbol: str, cells: Cells) -> tuple[int, ...]:
    """A likely typo has no meaning: a word, or a letter or a digit on just one cell."""
    if symbol.upper() in POSSIBLE:
        return POSSIBLE[symbol.upper()]
    if not symbol.isprintable() or (len(symbol) > 1 and not CODE.fullmatch(symbol)):
        return ()
    if not symbol.isalnum() or all(map(CODE.fullmatch, cells.symbols)):
        return ANYTHING
    if symbol.isdigit():  # A 9 in the first line may belong to a count, such as 99.
        cells = cells._replace(codes=cells.codes[1:])
    return ANYTHING if cells.number_of(symbol) > 1 else ()


def _symbols_for(kind: int, values: Values) -> set[str]:
    return {symbol.upper() for symbol, value in values.items() if value == kind}


def _further_marks(cells: Cells, values: Values) -> int:
    """One question mark among other covered cells is nothing odd, but each further one is."""
    return cells.number_of(_MARK) - 1 if _symbols_for(COVERED, values) > {_MARK} else 0


def _oddities(cells: Cells, values: Values, edges: Edges, *, is_guess: bool) -> int:
    """Oddities: mines that numbers are off by, and covered cells beside a guessed zero.

    Of a huge grid, only enough rows to judge by are counted, from where its numbers begin.
    """
    height = max(_EXCERPT_CELLS // cells.codes.shape[1], 10)
    if len(cells.codes) > height + 2:
        is_number = np.array([symbol in NUMBERS for symbol in cells.symbols])
        first = next((row for row, codes in enumerate(cells.codes) if is_number[codes].any()), 0)
        cells = cells._replace(codes=cells.codes[max(0, first - 2) :][: height + 2])
    grid = cells.grid(values)
    odd = misfits(grid, edges)
    if is_guess and _symbols_for(0, values) - {"0"}:
        odd += unopened_by_zeros(grid)
    return int(odd[:height].sum())  # The two rows past that lack the rows below them.


def _mines_shown(cells: Cells, convention: Convention, given: Values) -> Mask | None:
    """Where the mines are, if the convention gives them all away and the grid has any."""
    mines = f"{convention.flag} {convention.hidden_mine}".split()
    is_mine = {symbol: symbol.upper() in mines and symbol not in given for symbol in cells.symbols}
    return cells.grid(is_mine) > 0 if convention.shows_all_mines and any(is_mine.values()) else None


def _unknown_symbol(cells: Cells, symbol: str) -> InputError:
    cause = f"unknown symbol {quoted(symbol.replace(BLANK, ' '))}"
    is_short = len(symbol) <= len(quoted(symbol))  # Or else `quoted` has cut it off.
    if symbol.isprintable() and is_short:
        example = Keyword("symbols", describe({symbol: COVERED}))
        cause = Message(cause, ": correct it, or say what it means, as in ", example)
    return cells.error(cause, symbol)
