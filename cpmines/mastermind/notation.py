"""How codes are typed and shown: in the usual letters, in a set's own, or in digits.

The rest of the package knows only the usual letters, and the nth symbol stands for the nth of them.
"""

from dataclasses import dataclass
from string import digits

from cpmines.errors import InputError
from cpmines.mastermind.rules import COLORS, MAX_COLORS, Size, Turn, check_colors, turn_of


@dataclass(frozen=True, slots=True)
class Notation:
    """A capital letter or a digit for each colour, in colour order."""

    symbols: str

    @classmethod
    def of(cls, colors: int | str) -> "Notation":
        """From the number of colours, or from their symbols."""
        if not isinstance(colors, str):
            check_colors(colors)
            return cls(COLORS[:colors])
        symbols = _without_separators(colors).upper()
        for symbol in symbols:
            if not symbol.isalnum():
                raise InputError(f"a colour is a letter or a digit, not {symbol!r}")
            if symbols.count(symbol) > 1:
                raise InputError(f"each colour needs a symbol of its own, but {symbol} comes twice")
        check_colors(len(symbols))
        return cls(symbols)

    def __str__(self) -> str:
        return " or ".join(dict.fromkeys([self.symbols, self._in_digits.symbols]))

    @property
    def colors(self) -> int:
        return len(self.symbols)

    def used_in(self, text: str) -> "Notation":
        """The notation to answer in: digits if the code was typed in them."""
        return self._in_digits if _without_separators(text)[:1].isdigit() else self

    def parse(self, text: str) -> str:
        """The usual letters for symbols or digits, in any case, with or without separators."""
        if not isinstance(text, str):
            raise InputError(f"a code is a string of the colours {self}, not {text!r}")
        symbols = self.used_in(text).symbols
        letters = dict(zip(symbols + symbols.lower(), COLORS[: self.colors] * 2, strict=False))
        try:
            return "".join(letters[symbol] for symbol in _without_separators(text))
        except KeyError as stray:
            raise InputError(f"{stray} is not one of the colours {symbols}") from None

    def spell(self, code: str) -> str:
        """The symbols for a code in the usual letters."""
        return "".join(self.symbols[COLORS.index(letter)] for letter in code)

    def spell_turn(self, turn: Turn) -> Turn:
        return turn._replace(guess=self.spell(turn.guess))

    @property
    def _in_digits(self) -> "Notation":
        if not self.symbols.isalpha():
            return self  # A digit that is a symbol cannot stand for another colour too.
        return Notation(digits if self.colors == len(digits) else digits[1 : self.colors + 1])


def score(guess: str, secret: str, *, colors: int | str = MAX_COLORS) -> Turn:
    """The turn that a guess makes against a secret code, in the notation of the guess."""
    notation = Notation.of(colors)
    hidden, guessed = notation.parse(secret), notation.parse(guess)
    Size(len(hidden), notation.colors).check_pegs(guessed)
    return notation.used_in(guess).spell_turn(turn_of(guessed, hidden))


def _without_separators(text: str) -> str:
    return "".join(text.replace(",", " ").split())
