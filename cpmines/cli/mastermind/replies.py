"""Reading a line typed to `assist`: a reply, perhaps after the guess that got it."""

import re

from cpmines.errors import InputError

Reply = tuple[int, int]  # Exact, then misplaced.

_COUNT = r"(0|[1-9][0-9]?)"  # With a leading zero it is a code in digits.
_EXACT = rf"{_COUNT} ?(?:b|blacks?|bulls?|exact)(?: pegs?)?"
_MISPLACED = rf"{_COUNT} ?(?:w|whites?|c|cows?|misplaced)(?: pegs?)?"
_AND = r" ?(?:and )?"


def parse_line(line: str, pegs: int) -> tuple[str | None, Reply]:
    """The guess as it was typed, if there is one, and the reply.

    A guess is one word, or a word for each peg. Colours can look like marks or counts, so a line
    is taken for a reply alone whenever this many pegs can give that reply.
    """
    words = line.replace(",", " ").split() or [line]
    length = pegs if len(words[0]) == 1 else 1
    guess, rest = words[:length], words[length:]
    is_whole = len("".join(guess)) == pegs
    alone, after_guess = _reply(words), _reply(rest)
    if alone and (sum(alone) <= pegs or not (is_whole and after_guess)):
        return None, alone
    if after_guess and (is_whole or length == 1):
        return "".join(guess), after_guess
    raise InputError(
        "a reply is marks (XOO), two counts (1 2), words (1 black 2 white) or - for none; "
        f"a guess of your own has {pegs} pegs and goes before its reply"
    )


def _reply(words: list[str]) -> Reply | None:
    text = " ".join(words).lower()
    if text in ("-", "0", "none"):
        return 0, 0
    if re.fullmatch(r"[xo ]+", text):
        return text.count("x"), text.count("o")
    if counts := re.fullmatch(f"{_COUNT} {_COUNT}", text):
        return int(counts[1]), int(counts[2])
    if counts := re.fullmatch(f"{_EXACT}(?:{_AND}{_MISPLACED})?", text):
        return int(counts[1]), int(counts[2] or 0)
    if counts := re.fullmatch(f"{_MISPLACED}(?:{_AND}{_EXACT})?", text):
        return int(counts[2] or 0), int(counts[1])
    return None
