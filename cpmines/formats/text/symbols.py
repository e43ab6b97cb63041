"""Statements of what symbols mean, such as ".=zero,x=covered"."""

import re
from collections.abc import Mapping

from cpmines.board import COVERED, FLAG, HOLE, NO_NUMBER
from cpmines.errors import InputError
from cpmines.formats.text.lines import plain, quoted
from cpmines.support.messages import Keyword, Message

NUMBERS = {str(number): number for number in range(1, 9)}
DIGITS = {"0": 0} | NUMBERS
BLANK = "\N{OPEN BOX}"
"""Stands for a cell that is written as a space."""
_BLANK_NAME = "space"
_NAMES = {0: "zero", COVERED: "covered", FLAG: "flag", HOLE: "hole", NO_NUMBER: "unnumbered"}
_MEANINGS = DIGITS | {name: value for value, name in _NAMES.items()} | {"blank": 0, "mine": FLAG}
_STATEMENT = re.compile(r"\s*(\S+?)\s*=\s*(\w+)\s*,?")
_DIGIT_NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
EMOTES = {f":{name}:": str(number) for number, name in enumerate(_DIGIT_NAMES)} | {
    ":blue_square:": "\N{LARGE BLUE SQUARE}",
    ":triangular_flag_on_post:": "\N{TRIANGULAR FLAG ON POST}",
    ":bomb:": "\N{BOMB}",
    ":boom:": "\N{COLLISION SYMBOL}",
}
"""The symbols that a chat program shows for these names."""
EMOTE = r"<a?:\w+:\d+>|:[\w+-]{2,}:"


def parse(text: str) -> dict[str, int]:
    """The meanings in a statement."""
    text, meanings, position = plain(text), {}, 0
    while position < len(text):
        statement = _STATEMENT.match(text, position)
        if not statement or statement[2].lower() not in _MEANINGS:
            form = "SYMBOL=covered, flag or zero, as in '.=zero,x=covered'"
            rest = quoted(text[position:])
            raise InputError(Message(Keyword("symbols"), f" takes {form}, not {rest}"))
        symbol = BLANK if statement[1] == _BLANK_NAME else EMOTES.get(statement[1], statement[1])
        meanings[symbol] = _MEANINGS[statement[2].lower()]
        position = statement.end()
    return either_case(meanings)


def describe(meanings: Mapping[str, int]) -> str:
    """The statement that would give the symbols these meanings."""
    return ",".join(
        f"{_BLANK_NAME if symbol == BLANK else symbol}={_NAMES.get(value, value)}"
        for symbol, value in sorted(meanings.items())
        if value != DIGITS.get(symbol)
    )


def either_case(meanings: Mapping[str, int]) -> dict[str, int]:
    """A letter means the same in the other case, unless that has a meaning of its own."""
    swapped = {symbol.swapcase(): value for symbol, value in meanings.items()}
    return {**meanings, **swapped, **meanings}
