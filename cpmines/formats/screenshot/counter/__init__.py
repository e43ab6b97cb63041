"""The total of mines, where a screenshot shows it for sure.

A wrong total gives false certain cells, and no total costs little. So each rule here asks for
evidence that a number is the mine counter and not a clock, a score or a setting.
"""

import re
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from cpmines.formats.screenshot.counter.lines import find_lines
from cpmines.formats.screenshot.counter.numbers import CLOCK, FLAG, MINE, Number, read_numbers
from cpmines.formats.screenshot.lattice import Box, Lattice
from cpmines.formats.screenshot.levels import usual_total
from cpmines.formats.screenshot.pyramid import Pyramid

# Distances, in cells.
_HEADER = 4  # A classic counter is at most this far above the board,
_INDENT = 3  # and its first digit at most this far from the board's left side.
_FOOTER = 2  # The counter of Windows 7 is at most this far below the board.
_REACH = 7  # A status bar or a side panel may be this far away.

_SURE = 0.9  # The chance that a reading needs,
_LIKELY = 0.55  # and the chance that will do if it gives a usual total.
_DENSITIES = 0.05, 0.5  # A total that is not usual must give a density between these.
_BLUE = 40  # How much more blue than red there is in the boxes of Windows 7.


class _Screen(NamedTuple):
    """A screenshot, and what has been read from it."""

    pyramid: Pyramid
    lattice: Lattice
    flags: int
    numbers: list[Number]

    def is_usual(self, total: int) -> bool:
        return total == usual_total(*self.lattice.shape)

    def is_plausible(self, total: int) -> bool:
        least, most = _DENSITIES
        return least <= total / prod(self.lattice.shape) <= most

    def in_line_with_board(self) -> list[Number]:
        """The numbers that lie between the board's left and right sides."""
        return [each for each in self.numbers if self.lattice.x.start < each.x < self.lattice.x.end]

    def is_left(self, number: Number) -> bool:
        """Whether all of it lies left of the board's middle."""
        left, _, right, _ = self.lattice.box
        return number.line.right + number.line.height / 2 < (left + right) / 2


def read_total(pyramid: Pyramid, lattice: Lattice, flags: int) -> int | None:
    """The total of mines if the picture shows it for sure, or else None.

    `lattice` holds the cells of the whole board, and `flags` is how many of them are flagged.
    """
    left, top, right, bottom = lattice.box
    cell = lattice.x.pitch

    def look_in(*parts: Box) -> _Screen:
        numbers = read_numbers(pyramid, find_lines(pyramid, parts, cell))
        return _Screen(pyramid, lattice, flags, numbers)

    # Most pictures have the classic counter, and looking for that alone is much quicker.
    header = look_in((left - cell, top - _HEADER * cell, right + cell, top))
    if total := _from_display(header):
        return total
    reach = _REACH * cell
    around = look_in(
        (left - reach, top - reach, right + reach, top),
        (left - reach, bottom, right + reach, bottom + reach),
        (left - reach, top, left, bottom),
        (right, top, right + reach, bottom),
    )
    if totals := set(_from_fractions(around)):
        return totals.pop() if len(totals) == 1 else None
    return _from_bare_number(around)


def _from_display(header: _Screen) -> int | None:
    """The classic counter: a seven-segment display over the board's top left corner."""
    displays = [number for number in header.numbers if number.segmented and len(number.text) > 1]
    totals = {
        number: value + header.flags for number in displays if (value := _value(number)) is not None
    }
    counters = list(filter(header.is_left, displays))
    if len(counters) != 1 or counters[0] not in totals:
        return None
    [counter] = counters
    columns = header.lattice.x
    if counter.line.left > columns.start + _INDENT * columns.pitch or _is_time(counter):
        return None
    total = totals[counter]
    if header.is_usual(total):
        return total
    saturated = re.fullmatch("-?9+", counter.text)
    swapped = any(map(header.is_usual, totals.values()))  # A few games put the clock on the left.
    sure = counter.chance > _SURE and not saturated and not swapped
    return total if sure and header.is_plausible(total) else None


def _from_fractions(screen: _Screen) -> Iterator[int]:
    """Flags over total, as in 29/40. A page count or a date may look the same."""
    for number in screen.numbers:
        match = re.fullmatch(r"(0|[1-9]\d*)/([1-9]\d*)", number.text)
        if not match or number.chance < _LIKELY:
            continue
        first, total = map(int, match.groups())
        if screen.is_usual(total) and first in (screen.flags, total - screen.flags):
            yield total
        elif first == screen.flags and number.chance > _SURE and screen.is_plausible(total):
            timed = any(_is_its_clock(number, other) for other in screen.numbers)
            if timed or number.before in (FLAG, MINE):
                yield total


def _from_bare_number(screen: _Screen) -> int | None:
    """A count of the mines left, told from the other numbers by an icon or by its place."""
    by_icon = list(filter(_has_icon, screen.numbers))
    counters = by_icon or _in_blue_box(screen) or _alone(screen)
    if len(counters) != 1:
        return None
    [counter] = counters
    value = _value(counter)
    # A number that equals the flags may be counting them.
    if value is None or value == screen.flags:
        return None
    if screen.is_usual(value + screen.flags):
        return value + screen.flags
    # Some counters ignore flags, so any other total is sure only while there are none.
    sure = by_icon and counter.chance > _SURE and _is_plain(counter) and not screen.flags
    return value if sure and screen.is_plausible(value) else None


def _in_blue_box(screen: _Screen) -> list[Number]:
    """The counter of Windows 7: the right one of two blue boxes under the board."""
    rows = screen.lattice.y
    boxed = [
        number
        for number in screen.in_line_with_board()
        if 0 < number.line.middle - rows.end < _FOOTER * rows.pitch
        and _is_on_blue(screen.pyramid, number)
    ]
    if len(boxed) != 2:
        return []
    clock, counter = sorted(boxed, key=lambda number: number.x)
    apart = screen.is_left(clock) and not screen.is_left(counter)
    return [counter] if apart and clock.is_level_with(counter) and not _is_time(counter) else []


def _alone(screen: _Screen) -> list[Number]:
    """The only number over or under the board, clocks aside."""
    rows = screen.lattice.y
    outside = (n for n in screen.in_line_with_board() if not rows.start < n.line.middle < rows.end)
    numbers = [number for number in outside if not _is_time(number)]
    if len(numbers) != 1 or not screen.flags:  # With no flags, a 10 may be a setting in a menu.
        return []
    [number] = numbers
    # A number beside an unknown icon or word may be a clock whose counter is hidden.
    bare = number.before in " :" and number.after == " "
    return numbers if bare and _is_plain(number) else []


def _value(number: Number) -> int | None:
    """What a counter shows, if it is legible. A display may pad a negative number as 0-1."""
    match = re.fullmatch(r"0*(-?\d{1,4})", number.text)
    return int(match[1]) if match and number.chance >= _LIKELY else None


def _has_icon(number: Number) -> bool:
    """Whether a flag or a mine belongs to it. One that follows it may belong to what comes next."""
    beside = number.before in (FLAG, MINE) or (number.before, number.after) == (" ", MINE)
    return beside and not _is_time(number)


def _is_plain(number: Number) -> bool:
    """Whether it is neither on a display nor padded with zeros, as clocks often are."""
    return not number.segmented and not re.match(r"0\d", number.text)


def _is_time(number: Number) -> bool:
    """Whether it is a clock or a date."""
    return ":" in number.text or number.text.count("/") > 1 or number.before == CLOCK


def _is_its_clock(number: Number, other: Number) -> bool:
    """Whether the other is a clock under it in a side panel, or beside it in a status bar.

    Words are not read, so only the clock tells "Mines: 3/20" from "Page: 3/20".
    """
    below = abs(other.x - number.x) < number.line.height and other.line.middle > number.line.middle
    beside = number.before == ":" and number.is_level_with(other)
    return ":" in other.text and (below or beside)


def _is_on_blue(pyramid: Pyramid, number: Number) -> bool:
    left, right, middle, height = number.line
    box = left - height / 2, middle - height / 2, right + height / 2, middle + height / 2
    red, _, blue = np.median(np.asarray(pyramid.redrawn(box, (16, 16))), axis=(0, 1))
    return bool(blue - red > _BLUE)
