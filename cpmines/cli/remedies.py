"""The library's errors and notes, with an option in place of each keyword that they name."""

import shlex
import sys

from cpmines.errors import Error, InputError
from cpmines.support.messages import Keyword, spelt

_OPTIONS = {
    (None, "format"): ("--format", "NAME"),
    (None, "total_mines"): ("--mines", "N"),
    (None, "mines_left"): ("--mines-left", "N"),
    (None, "mine_count"): ("--no-mine-count", ""),
    (None, "open_edges"): ("--open-edges", "LIST"),
    (None, "flags"): ("--flags", "MODE"),
    (None, "first_click"): ("--first-click", "R,C"),
    (None, "symbols"): ("--symbols", "LIST"),
    (None, "crop"): ("--crop", "X,Y,W,H"),
    (None, "grid"): ("--grid", "WxH"),
    (None, "engine"): ("--engine", "NAME"),
    (None, "strategy"): ("--strategy", "NAME"),
    (None, "sample"): ("evaluate --sample", "N"),
    ("format_board", "format"): ("convert --to", "NAME"),
}
"""By a keyword's function and name: its option, and what stands for a value of the user's own.

That is empty for an option that takes no value.
"""


def with_options(text: str | Keyword) -> str:
    return spelt(text, _as_option)


def error_text(error: Error) -> str:
    if isinstance(error, InputError):
        error = InputError(with_options(error.cause), error.source, error.line, error.column)
    return str(error)


def _as_option(keyword: Keyword) -> str:
    option, placeholder = _OPTIONS[keyword.function, keyword.name]
    if keyword.value is None or not placeholder:
        return option
    return f"{option} {keyword.spelt_value(_quoted, placeholder)}"


def _quoted(value: str) -> str:
    """As the user must type it. Windows' cmd knows only double quotes."""
    quoted = shlex.quote(value)
    return f'"{value}"' if sys.platform == "win32" and quoted != value else quoted
