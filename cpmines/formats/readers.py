"""Every format by its name, and finding the one that a document is in."""

import re
from importlib import import_module
from typing import Protocol

from cpmines.errors import InputError
from cpmines.formats.document import Document, Reading
from cpmines.support.arguments import check_choice


class Format(Protocol):
    def recognises(self, document: Document) -> bool:
        """Whether the document is meant to be in this format, though it may be damaged."""

    def read(self, document: Document) -> list[Reading]:
        """Every way in which it may well be read, which is seldom more than one."""


# In the order of detection: the more telling the structure, the earlier. Anything else is a grid.
_DETECTED = {
    "screenshot": "screenshot",
    "mbf": "mbf",
    "mine": "text.mine",
    "json": "text.json_object",
    "link": "text.link",
    "puzzlink": "text.puzzlink",
    "tatham": "text.tatham",
    "dzn": "text.dzn",
    "discord": "text.discord",
}
READERS = {**_DETECTED, "readfile": "text.readfile", "grid": "text.grid"}
"""Each format's module. It is loaded only when it is tried, so that a command starts sooner."""
_ADDRESS = re.compile(r"https?://", re.I)


def readings_of(document: Document) -> list[Reading]:
    name = document.format
    if name is None:
        name = next((name for name in _DETECTED if _format(name).recognises(document)), "grid")
    check_choice("format", name, READERS)
    return _format(name).read(document)


def _format(name: str) -> Format:
    return import_module(f"cpmines.formats.{READERS[name]}")


def holds_its_board(argument: str) -> bool:
    """Whether an argument that names no file is a link or a game ID."""
    from cpmines.formats.text import link, puzzlink, tatham

    if link.is_link(argument) or puzzlink.is_link(argument) or tatham.is_id(argument):
        return True
    if _ADDRESS.match(argument):
        raise InputError(
            "this is not a link to JSMinesweeper, Tatham's Mines or puzz.link's Minesweeper"
        )
    return False
