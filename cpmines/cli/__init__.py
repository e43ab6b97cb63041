"""The `cpmines` command. Each subcommand is the `command` of the module with its name."""

import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TextIO

import click

from cpmines.cli import terminal
from cpmines.cli.compile_bar import shown_while_compiling
from cpmines.cli.status import Status, report
from cpmines.errors import Cause, Error, LimitReached
from cpmines.support.version import VERSION

COMMANDS: tuple[str, ...] = (
    "solve",
    "check",
    "explain",
    "advise",
    "convert",
    "play",
    "generate",
    "simulate",
    "reduce",
    "verify",
    "mastermind",
    "warm-up",
)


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

    # Click has its own ending for a closed pipe, so each step is guarded inside `main` too.
    def main(self, *args: Any, **kwargs: Any) -> Any:
        with _ending_plainly():
            return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _ending_plainly():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_plainly():
            status = super().invoke(ctx)
            sys.stdout.flush()
        ctx.exit(int(status or Status.DONE))


@contextmanager
def _ending_plainly() -> Iterator[None]:
    """Turn an error into one message and its exit status."""
    try:
        try:
            yield
        except Error as error:
            sys.exit(report(error))
        except MemoryError:
            sys.exit(report(LimitReached("the machine ran out of memory", Cause.MEMORY)))
    except KeyboardInterrupt:  # Where `main` is called from Python, with the usual handler.
        sys.exit(Status.INTERRUPTED)
    except BrokenPipeError:
        _drop(sys.stdout, sys.stderr)
        sys.exit(Status.PIPE_CLOSED)
    except OSError as error:  # Such as a full disk behind standard output.
        _drop(sys.stdout)
        sys.exit(report(Error(str(error))))


def _drop(*streams: TextIO) -> None:
    """Or Python would try to write them once more as it exits, and complain."""
    for stream in streams:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Any file name, in any locale.
    log, notes = logging.getLogger("cpmines"), _Notes(logging.INFO)
    log.setLevel(logging.INFO)
    log.addHandler(notes)
    ctx.call_on_close(lambda: log.removeHandler(notes))
    ctx.with_resource(shown_while_compiling())
