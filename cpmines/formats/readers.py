"""Every format by its name, and finding the one that a document is in."""

import re
from collections.abc import Callable
from typing import Protocol

from cpmines.errors import InputError
from cpmines.formats import mbf
from cpmines.formats.document import Document, Reading
from cpmines.formats.text import (
    discord,
    dzn,
    grid,
    json_object,
    link,
    mine,
    puzzlink,
    readfile,
    tatham,
)
from cpmines.support.arguments import check_choice


class Format(Protocol):
    def recognises(self, document: Document) -> bool:
        """Whether the document is meant to be in this format, though it may be damaged."""

    def read(self, document: Document) -> list[Reading]:
        """Every way in which it may well be read, which is seldom more than one."""


# In the order of detection: the more telling the structure, the earlier. Anything else is a grid.
_DETECTED: dict[str, Format] = {
    "mbf": mbf,
    "mine": mine,
    "json": json_object,
    "link": link,
    "puzzlink": puzzlink,
    "tatham": tatham,
    "dzn": dzn,
    "discord": discord,
}
READERS: dict[str, Callable[[Document], list[Reading]]] = {
    **{name: each.read for name, each in _DETECTED.items()},
    "readfile": readfile.read,
    "grid": grid.read,
}
_ADDRESS = re.compile(r"https?://", re.I)


def readings_of(document: Document) -> list[Reading]:
    name = document.format
    if name is None:
        name = next((name for name, each in _DETECTED.items() if each.recognises(document)), "grid")
    check_choice("format", name, READERS)
    return READERS[name](document)


def holds_its_board(argument: str) -> bool:
    """Whether an argument that names no file is a link or a game ID."""
    if link.is_link(argument) or puzzlink.is_link(argument) or tatham.is_id(argument):
        return True
    if _ADDRESS.match(argument):
        raise InputError(
            "this is not a link to JSMinesweeper, Tatham's Mines or puzz.link's Minesweeper"
        )
    return False
