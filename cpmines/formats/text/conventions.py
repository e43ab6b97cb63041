"""What symbols mean to the programs and people that write boards. Each convention is one row."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property

from cpmines.board import COVERED, FLAG, HOLE
from cpmines.formats.text.symbols import BLANK, DIGITS, NUMBERS, either_case


@dataclass(frozen=True)
class Convention:
    """The symbols for each kind of cell, with spaces between them. All write 1 to 8 alike."""

    zero: str
    covered: str
    flag: str
    needs: str = ""
    """Symbols that must all be there for a grid to be in this convention."""
    hole: str = ""
    hidden_mine: str = ""
    """Covered cells that give a mine away. They count towards the total, and no more."""
    fatal_mine: str = ""
    """The one covered cell that lost the game, in a text that has no count."""
    shows_all_mines: bool = False
    """Whether its flags and hidden mines are all the mines, so that their number is the total."""
    counts_left: bool = False
    """Whether a bare number above the rows leaves out the flags."""
    is_exact: bool = False
    """Whether the symbols are a file format's own, so that no other meaning need be tried."""

    @cached_property
    def meanings(self) -> Mapping[str, int]:
        covered = f"{self.covered} {self.hidden_mine} {self.fatal_mine}"
        kinds = {0: self.zero, COVERED: covered, FLAG: self.flag, HOLE: self.hole}
        meanings = {symbol: value for value, symbols in kinds.items() for symbol in symbols.split()}
        return NUMBERS | either_case(meanings)

    def describes(self, present: Set[str], given: Set[str]) -> bool:
        """Whether it has all symbols of a grid but those whose meaning the user has given."""
        capitals = {symbol.upper() for symbol in present}
        has_own_letter = not capitals.isdisjoint(self.meanings.keys() - DIGITS.keys())
        if self.is_exact and not (has_own_letter or present <= NUMBERS.keys()):
            return False
        return (
            capitals.issuperset(self.needs.upper().split())
            and present - given <= self.meanings.keys()
        )


_FLAGS = "* F M !"
_EMOJI_MINES = "\N{TRIANGULAR FLAG ON POST} \N{BOMB} \N{COLLISION SYMBOL}"

READFILE = Convention("B 0", "U", "M", counts_left=True, is_exact=True)
MINE = Convention("0", "H ? m", "F M", needs="H", is_exact=True)  # A mine lies beneath a small m.
MINESWEEPR = Convention(". -", "x", _FLAGS, needs="x")
DISCORD = Convention("\N{LARGE BLUE SQUARE}", "", _EMOJI_MINES, shows_all_mines=True)

# Where several rows describe a grid, the first is its convention.
CONVENTIONS = {
    "readFile.txt": READFILE,
    "writeFile.txt": Convention("B 0", "U N ?", "M G", needs="U", counts_left=True, is_exact=True),
    "writeFile.txt with holes": Convention("B", "U N", "M G", needs="U /", hole="/"),
    "writeFile.txt with holes, all solved": Convention("B", "N", "M G", needs="G /", hole="/"),
    ".mine": MINE,
    "LeetCode": Convention("B", "E", "", needs="E", hidden_mine="M X", shows_all_mines=True),
    "Tatham": Convention("-", "? !", "*", needs="? *"),
    "Tatham, lost with no flag": Convention("-", "?", "", needs="? -", fatal_mine="!"),
    "question marks": Convention("0 -", "?", f"x {_FLAGS}", needs="?"),
    "question marks and dots": Convention("0 -", ". ?", f"x {_FLAGS}", needs="? 0"),
    "question marks and blanks": Convention(". -", "?", f"x {_FLAGS}", needs="?"),
    "minesweepr": MINESWEEPR,
    "crosses": Convention("0", "x", "*", needs="x *"),
    "dots": Convention("0 -", ".", _FLAGS, needs="."),
    "finished game": Convention("0", "", _FLAGS),
    "CSV": Convention("0", "11", "9 10", needs="9 11"),
    "CSV with no flag": Convention("0", "11", ""),
    "finished in emoji": Convention("0", "", _EMOJI_MINES, shows_all_mines=True),
    "finished in Discord": DISCORD,
}

# Outside a convention, a symbol may mean anything unless it is listed here.
ANYTHING = (COVERED, 0, FLAG)
_OUTSIDE_A_CONVENTION: dict[tuple[int, ...], str] = {
    (0,): "0",
    (COVERED,): "? U H NONE NULL NAN NA -- COVERED HIDDEN UNKNOWN",
    (FLAG,): f"F ! FLAG MINE {_EMOJI_MINES} \N{BLACK FLAG} \N{WHITE FLAG} \N{FLAG IN HOLE}",
    (COVERED, 0): f". - _ / {BLANK}",
    ANYTHING: "B E M P X",  # Other letters too, unless one looks like a slip of the finger.
}
POSSIBLE = {
    symbol: values
    for values, symbols in _OUTSIDE_A_CONVENTION.items()
    for symbol in symbols.split()
}
"""What a symbol, written in capitals, can mean outside a convention."""
