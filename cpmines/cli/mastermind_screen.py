"""What the Mastermind commands print, and how they ask for a line."""

import math
import os
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.text import Text

from cpmines.errors import InputError
from cpmines.interrupts import on_interrupt
from cpmines.mastermind import Evaluation, Turn
from cpmines.mastermind.rules import Size
from cpmines.ui import terminal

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
_LONGEST_LINE = 4096
_BAR_WIDTH = 40


class Screen:
    """The rows of a game. They move to standard error when JSON needs standard output."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._console = terminal.console(stderr=as_json)

    def show_turn(self, turn: Turn) -> None:
        self._console.print("-" * len(row(turn)))
        self._console.print(row(turn))

    def say(self, *pieces: str | Text) -> None:
        self._console.print(Text.assemble(*pieces))

    def finish(
        self,
        turns: Sequence[Turn],
        *,
        secret: str | None = None,
        conflict: Sequence[int] | None = None,
    ) -> None:
        """End the game, giving away the `secret` if there is one that was not found."""
        if self._as_json:
            guesses = [turn._asdict() for turn in turns]
            fields = {"guesses": guesses, "code": secret, "conflict": conflict}
            terminal.print_json({key: value for key, value in fields.items() if value is not None})
        elif turns and turns[-1].won and not conflict:
            self.say(f"Solved in {len(turns)} {'guesses' if len(turns) > 1 else 'guess'}.")
        elif secret:
            self.say("The code was ", pegs(secret), ".")


def pegs(code: str) -> Text:
    return Text.assemble(*((letter, _PEG_STYLES[letter]) for letter in code))


def row(turn: Turn) -> Text:
    reply = "X" * turn.exact + "O" * turn.misplaced
    return Text.assemble("|", pegs(turn.guess), "|  |", reply.ljust(len(turn.guess)), "|")


def ask(prompt: str, parse: Callable[[str], T | None]) -> T | None:
    """Ask until `parse` makes something of a line; None if the input ends or the user quits."""
    while (line := _read_line(prompt)) is not None and line.lower() not in ("q", "quit", "exit"):
        try:
            if line and (answer := parse(line)) is not None:
                return answer
        except InputError as error:
            terminal.error(str(error))
    return None


def _read_line(prompt: str) -> str | None:
    # Not `input` or `click.prompt`: they write to standard output, and choke on stray bytes.
    errors = terminal.console(stderr=True)
    with on_interrupt(lambda: os.write(2, b"\n")):
        errors.print(prompt, end="")
        typed = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
    if not (typed.endswith(b"\n") and sys.stdin.isatty()):
        errors.print()  # No Enter was echoed.
    if len(typed) == _LONGEST_LINE:
        raise InputError("a line is far too long to be a code or a reply", "standard input")
    return typed.decode("utf-8-sig", "replace").strip() if typed else None


def show_evaluation(
    evaluation: Evaluation, strategy: str, size: Size, seconds: float, as_json: bool
) -> None:
    if as_json:
        fields = ("codes", "total_guesses", "worst", "histogram", "mean")
        answer = {field: getattr(evaluation, field) for field in fields}
        terminal.print_json(answer | {"seconds": round(seconds, 3)})
        return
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
