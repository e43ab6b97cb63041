"""The habits that every command shares: results on standard output, all else on standard error."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from cpmines.support.interrupts import on_interrupt

_bar_consoles: list[Console] = []  # A note must go through a live bar's console to land above it.


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with status 1, which here means "no".

    def show_cursor(self, show: bool = True) -> bool:
        """Never hide it: after Ctrl-C, no escape code could show it again on a legacy console."""
        return False


def console(*, stderr: bool = False) -> Console:
    """A console that takes no text for markup, and has colour only on a willing terminal."""
    if stderr and _bar_consoles:
        return _bar_consoles[-1]
    # Rich's own detection would colour a pipe under FORCE_COLOR, and would keep bold type and
    # progress bars under NO_COLOR.
    stream = sys.stderr if stderr else sys.stdout
    fancy = stream.isatty() and not os.environ.get("NO_COLOR")
    return _Console(
        stderr=stderr,
        force_terminal=fancy,
        color_system="auto" if fancy else None,
        legacy_windows=None if stream.isatty() else False,  # Rich takes a pipe for one.
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=True,
    )


def printable(text: str) -> str:
    """Text from a user, with control characters spelt out so that they cannot act."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def note(message: str) -> None:
    console(stderr=True).print(Text(printable(message), "dim"))


def quote(text: str) -> None:
    """Lines of a board, beside the notes."""
    for line in text.splitlines():
        note(line)


def error(message: str) -> None:
    console(stderr=True).print(Text.assemble(("Error: ", "bold red"), printable(message)))


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A progress bar on standard error; yields the function that advances it."""
    from rich.progress import MofNCompleteColumn, Progress

    errors = console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=errors,
        transient=True,
        redirect_stdout=False,
        disable=not errors.is_terminal,
    )
    blank_line = b"\r" + b" " * errors.width + b"\r"
    with on_interrupt(lambda: bar.disable or os.write(2, blank_line)), bar:
        task = bar.add_task(label, total=total)
        _bar_consoles.append(errors)
        try:
            yield lambda done: bar.advance(task, done)
        finally:
            _bar_consoles.pop()
