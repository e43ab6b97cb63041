"""Game IDs of Simon Tatham's Mines: `WxH[nM]:[x,y,](m|u)HEX`, alone or in a link.

HEX has a bit for each cell, set for a mine; after `m` it is masked. x,y is the first click.
"""

import hashlib
import re
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Mask
from cpmines.errors import InputError
from cpmines.formats.document import Document, Reading
from cpmines.formats.layout import after_first_click
from cpmines.formats.text.cells import check_size_on
from cpmines.formats.text.lines import Line, quoted
from cpmines.formats.text.prose import is_in_a_message

_SAVE_FILE = "SAVEFILE:"
_ID = re.compile(
    r"(?<![0-9a-z])(?P<cols>[0-9]+)x(?P<rows>[0-9]+)(?:n(?P<total>[0-9]+))?a?(?P<mark>[:#])"
    r"(?:(?P<x>[0-9]+),(?P<y>[0-9]+),)?(?P<kind>[mur]?)(?P<hex>\w+)",
    re.I,
)


def recognises(document: Document) -> bool:
    return document.text.startswith(_SAVE_FILE) or is_in_a_message(document, is_id)


def is_id(text: str) -> bool:
    return any(mark in text for mark in ":#%") and bool(_ID.search(unquote(text)))


def read(document: Document) -> list[Reading]:
    if document.text.startswith(_SAVE_FILE):
        raise InputError("this is a save file of Tatham's Mines: copy the game as text, or its ID")
    line = document.only_line(is_id, "a game ID such as 9x9:4,4,m00b7d48a3e0231c419200")
    line = line._replace(text=unquote(line.text))
    game = _ID.search(line.text)
    assert game
    layout = _layout_of(game, line)
    total = int(np.count_nonzero(layout))
    if game["total"] and (stated := _number(game, "total", line)) != total:
        raise line.error(f"the ID says {stated} mines, but holds {total}", game.start("total"))
    click = document.first_click
    if click is None and game["x"]:
        click = _number(game, "y", line), _number(game, "x", line)
    return [after_first_click(layout, click)._replace(notes=document.skipping_all_but([line]))]


def _layout_of(game: re.Match[str], line: Line) -> Mask:
    rows, cols = _number(game, "rows", line), _number(game, "cols", line)
    check_size_on(line, rows, cols)
    kind, digits, offset = game["kind"].lower(), game["hex"], game.start("hex")
    if game["mark"] == "#" or kind == "r":
        raise line.error("this is a random seed, with no mines yet: click, then copy the game ID")
    if stray := re.search(r"[^0-9a-fA-F]", digits):
        raise line.error(f"unknown symbol {quoted(stray[0])} in the ID", offset + stray.start())
    if len(digits) != (length := (rows * cols + 3) // 4):
        raise line.error(
            f"the ID of a {cols}x{rows} board has {length:,} hex digits, not {len(digits):,}",
            offset,
        )
    data = np.frombuffer(bytes.fromhex(digits + "0" * (length % 2)), np.uint8)
    if kind == "m":
        data = _unmasked(data, rows * cols)
    return np.unpackbits(data, count=rows * cols).view(bool).reshape(rows, cols)


def _number(game: re.Match[str], part: str, line: Line) -> int:
    return line.integer(game[part], game.start(part))


def _unmasked(data: NDArray[np.uint8], bits: int) -> NDArray[np.uint8]:
    """Each half is masked with a hash of the other."""
    first, second = np.split(data.copy(), [len(data) // 2])
    second ^= _mask(first, len(second))
    second[-1] &= (0xFF << (-bits % 8)) & 0xFF
    first ^= _mask(second, len(first))
    return np.concatenate([first, second])


def _mask(seed: NDArray[np.uint8], length: int) -> NDArray[np.uint8]:
    seeded, stream = hashlib.sha1(seed.tobytes(), usedforsecurity=False), bytearray()
    while len(stream) < length:
        block = seeded.copy()
        block.update(b"%d" % (len(stream) // seeded.digest_size))
        stream += block.digest()
    return np.frombuffer(stream, np.uint8)[:length]
