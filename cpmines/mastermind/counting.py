"""Counting the codes that fit every reply, in games too large to list.

A code is built in steps: first how many pegs each colour has, then which colour is at each place.
Each choice spends from some *counters*, and a code fits if none of them falls below zero. Partial
codes with the same counters have the same completions, so they are counted together.

The counters are packed into one integer, each under a guard bit that overspending clears, so that
one subtraction makes a choice and one mask checks it.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping

from cpmines.mastermind.rules import MAX_PEGS, Size, Turns

Amounts = Mapping[Hashable, int]  # By the name of the counter.

_GUARD = 1 << MAX_PEGS.bit_length()
_MOST_CHOICES = 2_000_000  # A few tenths of a second.


def count_codes(size: Size, turns: Turns) -> int | None:
    """The exact number, or None if finding it would take too long."""
    if not turns:
        return size.codes
    start = _start(size, turns)
    shifts = {name: index * _GUARD.bit_length() for index, name in enumerate(start)}

    def pack(amounts: Amounts) -> int:
        return sum(amount << shifts[name] for name, amount in amounts.items())

    guards = pack(dict.fromkeys(start, _GUARD))
    ways = {guards + pack(start): 1}
    choices = 0
    for step in _steps(size, turns):
        choices += len(ways) * len(step)
        if choices > _MOST_CHOICES:
            return None
        following: defaultdict[int, int] = defaultdict(int)
        for cost in map(pack, step):
            for counters, number in ways.items():
                if (left := counters - cost) & guards == guards:
                    following[left] += number
        ways = following
    return sum(ways.values())


def _start(size: Size, turns: Turns) -> Amounts:
    """Each count in a reply has a counter, and so do the remaining pegs, so both end at zero."""
    start: dict[Hashable, int] = {"uncoloured": size.pegs, "coloured": 0}
    start |= dict.fromkeys(size.letters, 0)  # The pegs of that colour that have no place yet.
    for index, (_, exact, misplaced) in enumerate(turns):
        start[index, "exact"] = exact
        start[index, "inexact"] = size.pegs - exact
        start[index, "shared"] = exact + misplaced
        start[index, "only guessed"] = start[index, "only hidden"] = size.pegs - exact - misplaced
    return start


def _steps(size: Size, turns: Turns) -> list[list[Amounts]]:
    """What each choice of each step costs."""
    counts = range(size.pegs + 1 if size.repeats else 2)
    return [
        *([_color_cost(turns, letter, count) for count in counts] for letter in size.letters),
        [{"coloured": size.pegs}],  # This drops the choices of colours that are short of pegs.
        *([_place_cost(turns, letter, at) for letter in size.letters] for at in range(size.pegs)),
    ]


def _color_cost(turns: Turns, letter: str, count: int) -> Amounts:
    cost: dict[Hashable, int] = {"uncoloured": count, "coloured": -count, letter: -count}
    for index, turn in enumerate(turns):
        guessed = turn.guess.count(letter)
        cost[index, "shared"] = shared = min(guessed, count)
        cost[index, "only guessed"] = guessed - shared
        cost[index, "only hidden"] = count - shared
    return cost


def _place_cost(turns: Turns, letter: str, place: int) -> Amounts:
    cost: dict[Hashable, int] = {letter: 1}
    for index, turn in enumerate(turns):
        cost[index, "exact" if turn.guess[place] == letter else "inexact"] = 1
    return cost
