"""The `cpmines` command. Each subcommand is the `command` of the module with its name."""

import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click

from cpmines.cli import terminal, wildcards
from cpmines.cli.compile_bar import shown_while_compiling
from cpmines.cli.status import Status, report
from cpmines.errors import Error, InputError, memory_as_limit
from cpmines.support.streams import discard, is_closed_pipe
from cpmines.support.version import VERSION
from cpmines.support.words import listed

COMMANDS: tuple[str, ...] = (
    "solve",
    "check",
    "explain",
    "advise",
    "convert",
    "compare",
    "play",
    "generate",
    "simulate",
    "reduce",
    "verify",
    "mastermind",
    "warm-up",
)
_SHELLS = ("bash", "zsh", "fish", "powershell")


class _Commands(click.Group):
    """Loads only the command that runs, and ends each error with one message and its status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # Every command needs NumPy, which loads up to 25 ms slower from deep in a chain of imports.
        import_module("numpy")
        module = cmd_name.replace("-", "_")
        command: click.Command = import_module(f"cpmines.cli.{module}").command
        return command

    # Click ends with status 1 on several faults, so each step is guarded inside `main` too.
    def main(self, args: Sequence[str] | None = None, *others: Any, **settings: Any) -> Any:
        if sys.platform == "win32" and args is None:
            args = list(wildcards.expanded(sys.argv[1:]))
        with _ending_plainly():
            _check_completion()
            return super().main(args, *others, **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _ending_plainly():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_plainly():
            try:
                status = super().invoke(ctx)
            except (EOFError, click.Abort, SystemExit) as fault:
                # No command ends like this on purpose, and each would pass for the answer no.
                raise RuntimeError(f"{type(fault).__name__}: {fault}") from fault
            sys.stdout.flush()
        ctx.exit(int(status or Status.DONE))


def _check_completion() -> None:
    """Click would meet an instruction that it does not know with status 1, and no message."""
    if instruction := os.environ.get("_CPMINES_COMPLETE"):
        shell, _, step = instruction.partition("_")
        if shell not in _SHELLS or step not in ("source", "complete"):
            known = listed([f"{each}_source" for each in _SHELLS], "or")
            raise InputError(f"_CPMINES_COMPLETE takes {known}, not {instruction!r}")


@contextmanager
def _ending_plainly() -> Iterator[None]:
    """Turn an error into one message and its exit status."""
    try:
        try:
            with memory_as_limit():
                yield
        except Error as error:
            sys.exit(report(error))
    except KeyboardInterrupt:  # Where `main` is called from Python, with the usual handler.
        sys.exit(Status.INTERRUPTED)
    except OSError as error:  # Such as a full disk behind standard output.
        closed = is_closed_pipe(error)
        with suppress(OSError):  # Standard error may be what failed.
            if not closed:
                terminal.error(str(error))
            sys.stdout.flush()
        discard(sys.stdout, sys.stderr)
        sys.exit(Status.PIPE_CLOSED if closed else Status.BAD_INPUT)


class _Notes(logging.Handler):
    """Passes on what the library logs about a long wait, such as a compile."""

    def emit(self, record: logging.LogRecord) -> None:
        terminal.note(record.getMessage())


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: cpmines solve models/expert.mine",
)
@click.version_option(VERSION, message="cpmines %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    """An exact Minesweeper solver. Cells are ROW,COL, counted from 0 at the top left."""
    log, notes = logging.getLogger("cpmines"), _Notes(logging.INFO)
    log.setLevel(logging.INFO)
    log.addHandler(notes)
    ctx.call_on_close(lambda: log.removeHandler(notes))
    ctx.with_resource(shown_while_compiling())
