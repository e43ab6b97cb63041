"""What the Mastermind commands print, and how they ask for a line."""

import codecs
import math
import os
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.text import Text

from cpmines.app import serialiser
from cpmines.cli import terminal
from cpmines.cli.json_lines import print_json
from cpmines.cli.remedies import error_text
from cpmines.errors import InputError
from cpmines.mastermind import Evaluation, Turn
from cpmines.mastermind.notation import Notation
from cpmines.mastermind.rules import Size
from cpmines.support.interrupts import on_interrupt

T = TypeVar("T")

_PEG_STYLES = {
    "R": "bright_white on red3",
    "O": "black on orange1",
    "Y": "black on yellow1",
    "G": "black on green3",
    "B": "bright_white on blue1",
    "V": "bright_white on dark_violet",
    "W": "black on bright_white",
    "K": "bright_white on black",
    "P": "black on pink1",
    "C": "black on cyan1",
}
_OTHER_PEG_STYLE = "bold"
_LONGEST_LINE = 4096
_BAR_WIDTH = 40


class Screen:
    """The rows of a game. They move to standard error when JSON needs standard output.

    It is given codes in the usual letters, and shows them in the notation that was last typed.
    """

    def __init__(self, notation: Notation, as_json: bool) -> None:
        self.notation = notation
        self._shown = notation
        self._as_json = as_json
        self._console = terminal.console(stderr=as_json)

    def parse(self, text: str) -> str:
        code = self.notation.parse(text)
        self._shown = self.notation.used_in(text)
        return code

    def spell(self, code: str) -> str:
        return self._shown.spell(code)

    def pegs(self, code: str) -> Text:
        symbols = self.spell(code)
        return Text.assemble(*((each, _PEG_STYLES.get(each, _OTHER_PEG_STYLE)) for each in symbols))

    def row(self, turn: Turn) -> Text:
        reply = "X" * turn.exact + "O" * turn.misplaced
        return Text.assemble("|", self.pegs(turn.guess), "|  |", reply.ljust(len(turn.guess)), "|")

    def show_turn(self, turn: Turn) -> None:
        row = self.row(turn)
        self._console.print("-" * len(row))
        self._console.print(row)

    def say(self, *pieces: str | Text) -> None:
        self._console.print(Text.assemble(*pieces))

    def spell_turns(self, turns: Sequence[Turn]) -> list[Turn]:
        return [self._shown.spell_turn(turn) for turn in turns]

    def finish(self, fields: serialiser.Fields, solved_in: int | None) -> None:
        """End the game with these fields as JSON, or else with its number of guesses."""
        if self._as_json:
            print_json(fields)
        elif solved_in:
            self.say(f"Solved in {solved_in} {'guesses' if solved_in > 1 else 'guess'}.")


def ask(prompt: str, parse: Callable[[str], T | None]) -> T | None:
    """Ask until `parse` makes something of a line; None if the input ends or the user quits."""
    while (line := _read_line(prompt)) is not None:
        try:
            if line and (answer := parse(line)) is not None:
                return answer
        except InputError as error:
            # Only now, because a set's own letters may spell one of these words as a code.
            if line.lower() in ("q", "quit", "exit"):
                break
            terminal.error(error_text(error))
    return None


def _read_line(prompt: str) -> str | None:
    # Not `input` or `click.prompt`: they write to standard output, and choke on stray bytes.
    errors = terminal.console(stderr=True)
    with on_interrupt(lambda: os.write(2, b"\n")):
        errors.print(prompt, end="")
        typed = sys.stdin.buffer.readline(_LONGEST_LINE)
    if not (typed.endswith(b"\n") and sys.stdin.isatty()):
        errors.print()  # No Enter was echoed.
    if len(typed) == _LONGEST_LINE:
        raise InputError("a line is far too long to be a code or a reply", "standard input")
    # Windows PowerShell saves text as UTF-16, which is ASCII with a mark in front and zeros.
    typed = typed.removeprefix(codecs.BOM_UTF16_LE).removeprefix(codecs.BOM_UTF16_BE)
    typed = typed.replace(b"\0", b"")
    return typed.decode("utf-8-sig", "replace").strip() if typed else None


def show_evaluation(evaluation: Evaluation, strategy: str, size: Size, seconds: float) -> None:
    played = "all" if evaluation.codes == size.codes else f"{evaluation.codes} of the"
    console = terminal.console()
    console.print(f"{strategy} against {played} {size.codes} codes of {size}")
    console.print("guesses   codes")
    most = max(evaluation.histogram.values())
    for guesses in range(min(evaluation.histogram), evaluation.worst + 1):
        codes = evaluation.histogram.get(guesses, 0)
        bar = "#" * math.ceil(_BAR_WIDTH * codes / most)
        console.print(f"{guesses:7} {codes:7}  {bar}".rstrip())
    console.print(
        f"total {evaluation.total_guesses}, mean {evaluation.mean:.4f}, "
        f"worst {evaluation.worst}, time {seconds:.2f} s"
    )
