"""Wildcards in a command line, which the shells of Windows leave to the program.

Click's own expansion will not do. It reads `--symbols "~=covered"` as a home folder, and
`board[1].txt` as a pattern for board1.txt.
"""

import os
from collections.abc import Iterable, Iterator
from glob import glob


def expanded(arguments: Iterable[str]) -> Iterator[str]:
    """The sorted matches of `*` and `?`, from `~` too. What matches nothing stays as it is."""
    for argument in arguments:
        if argument.startswith(("~/", f"~{os.sep}")):
            argument = os.path.expanduser(argument)  # noqa: PTH111
        matches = []
        if "*" in argument or "?" in argument:
            matches = glob(argument.replace("[", "[[]"))  # noqa: PTH207
        yield from sorted(matches) or [argument]
