"""Splitting rows into cells."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Grid, check_size
from cpmines.errors import InputError
from cpmines.formats.text.lines import MARGIN, Line
from cpmines.formats.text.symbols import BLANK, EMOTE, EMOTES
from cpmines.support.words import counted_noun

ALONE = "\0"
"""Ends a row that is one cell of several characters. No text has it."""
CODE = re.compile(
    rf"(?:1[0-2]|99|-?[0-9])(?:[.,]0+)?|[0-9]\.[0-9]+e\+0[01]|(?i:nan|none|null)|{EMOTE}"
)
"""What a program may write for one cell."""
# Spaces run together, but two commas, semicolons or tabs have an empty cell between them.
_SEPARATOR = re.compile(r"\s*[,;]\s*|[^\S\t]*\t[^\S\t]*|\s+")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=0+\b)")
_FLOAT = re.compile(r"-?[0-9]{1,9}(?:\.0*|(?:\.[0-9]0*)?[eE]\+0[01])")  # As NumPy and pandas save.
_MOST_SYMBOLS = 127


class Cells(NamedTuple):
    """A grid of symbols whose meaning is not yet known."""

    codes: NDArray[np.uint8]
    """Each cell's place in `symbols`."""
    symbols: Sequence[str]
    rows: Sequence[Line]

    def number_of(self, symbol: str) -> int:
        return int(np.count_nonzero(self.codes == self.symbols.index(symbol)))

    def grid(self, meanings: Mapping[str, int]) -> Grid:
        table = bytes(meanings[symbol] for symbol in self.symbols).ljust(256)
        values = self.codes.tobytes().translate(table)
        return np.frombuffer(values, np.int8).reshape(self.codes.shape)

    def error(self, cause: str, symbol: str) -> InputError:
        """An error at the first cell with this symbol."""
        first = int((self.codes == self.symbols.index(symbol)).argmax())
        row, col = divmod(first, len(self.codes[0]))
        line = self.rows[row]
        return line.error(cause, _offset(line, col))


class Shape(NamedTuple):
    """How a line is written."""

    has_bars: bool
    is_separated: bool
    width: int

    @property
    def style(self) -> tuple[bool, bool]:
        return self.has_bars, self.is_separated


class _Codes(dict[str | int, int]):
    """Numbers the symbols as they come. `str.translate` asks for a character by its code point."""

    def __init__(self) -> None:
        self.symbols: list[str] = []

    def __missing__(self, key: str | int) -> int:
        symbol = chr(key) if isinstance(key, int) else symbol_of(key)
        if symbol not in self.symbols:
            if len(self.symbols) == _MOST_SYMBOLS:
                raise InputError("found no board: it has too many different symbols")
            self.symbols.append(symbol)
        self[key] = self.symbols.index(symbol)
        return self[key]

    def of(self, cells: Sequence[str]) -> NDArray[np.uint8]:
        if isinstance(cells, str):
            return np.frombuffer(cells.translate(self).encode(), np.uint8)
        return np.frombuffer(bytes(map(self.__getitem__, cells)), np.uint8)


def split(text: str) -> Sequence[str]:
    """What stands between the bars or the separators of a row, or else each character."""
    if text.endswith(ALONE):
        return [text[:-1]]
    if "|" in text:
        inner = text.strip().removeprefix("|").removesuffix("|")
        if "|" not in inner:
            return split(inner) or BLANK
        return [cell.strip() or BLANK for cell in inner.split("|")]
    text = text.strip(MARGIN)
    if ":" in text and re.search(EMOTE, text):
        return re.findall(rf"{EMOTE}|[^\s,;]", text)
    marks = [mark for mark in ",;\t " if mark in text]
    if len(marks) == 1 and "  " not in text:
        return text.split(marks[0])
    if ";" in marks or "\t" in marks:
        text = _DECIMAL_COMMA.sub(".", text)
    return _SEPARATOR.split(text) if marks else text


def symbol_of(cell: str) -> str:
    """One spelling for each symbol: 11.0 is 11, and :one: is 1."""
    if _FLOAT.fullmatch(cell):
        return str(int(float(cell)))
    return cell[1] if re.fullmatch("'.'", cell) else EMOTES.get(cell, cell)


def shape(line: Line) -> Shape:
    cells = split(line.text)
    is_separated = not isinstance(cells, str) and len(cells) > 1
    return Shape("|" in line.text, is_separated, len(cells))


def are_regular(rows: Sequence[Line]) -> bool:
    """Whether the rows are written alike, with one symbol between any two separators."""
    if len(set(map(shape, rows))) > 1:
        return False
    separated = [cells for row in rows[:50] if not isinstance(cells := split(row.text), str)]
    return all(len(cell) == 1 or CODE.fullmatch(cell) for cell in set().union(*separated))


def cells_of(rows: Sequence[Line], width: int | None = None) -> Cells:
    """The cells that the rows spell. Their width is the one given, or else that of most rows."""
    expected = "the header says" if width else "other rows have"
    width = width or usual_width(rows)
    check_size_on(rows[0], len(rows), width)
    codes, known = np.empty((len(rows), width), np.uint8), _Codes()
    empty_columns = _empty_cells_before(rows[0])
    for index, row in enumerate(rows):
        cells = split(row.text)
        if _empty_cells_before(row) != empty_columns:
            raise _empty_cell(max(row, rows[0], key=_empty_cells_before), 0)
        if not isinstance(cells, str) and "" in cells:
            raise _empty_cell(row, _offset(row, cells.index("")))
        if len(cells) != width:
            cause = f"this row has {counted_noun(len(cells), 'cell')}, but {expected} {width}"
            hint = "" if index else "; if it is a title, start it with #"
            raise row.error(cause + hint, _offset(row, width))
        codes[index] = known.of(cells)
    return Cells(codes, known.symbols, rows)


def usual_width(rows: Sequence[Line]) -> int:
    """The commonest width among the first few rows, so that the odd one out gets the blame."""
    return Counter(len(split(row.text)) for row in rows[:5][::-1]).most_common(1)[0][0]


def check_size_on(line: Line, rows: int, cols: int) -> None:
    try:
        check_size(rows, cols)
    except InputError as error:
        raise line.error(error.cause) from None


def _offset(row: Line, col: int) -> int:
    """Where in the row's text that cell starts, or where the row ends if it has no such cell."""
    offset = 0
    for index, cell in enumerate(split(row.text)[: col + 1]):
        offset = max(offset, row.text.find(cell, offset)) + (len(cell) if index < col else 0)
    return offset


def _empty_cells_before(row: Line) -> int:
    margin = row.text[: len(row.text) - len(row.text.lstrip(MARGIN))]
    tabs = margin.count("\t") if margin and "\t" in row.content else 0
    return tabs + margin.count(",") + margin.count(";")


def _empty_cell(row: Line, offset: int) -> InputError:
    return row.error("an empty cell: write 0 for an opened cell with no number", offset)
