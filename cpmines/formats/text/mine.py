"""The .mine format of JSMinesweeper: a `WxHxTOTAL` header, then the rows.

A file just as programs write it is read here, in one pass over its bytes. Any other is a grid.
"""

import re

import numpy as np

from cpmines.board import FLAG, Grid, Minefield, mine_text
from cpmines.errors import InputError
from cpmines.formats.document import Document, Reading
from cpmines.formats.text import remark
from cpmines.formats.text.cells import check_size_on
from cpmines.formats.text.conventions import MINE
from cpmines.formats.text.lines import Line
from cpmines.puzzle import open_edges_of

_START = re.compile(rb"(([0-9]+)x([0-9]+)x([0-9]+|\?))(\r?\n)(?=[0-8HF]+\r?\n)")
_VALUES = bytes(MINE.meanings.get(chr(code), FLAG + 1) for code in range(256))


def recognises(document: Document) -> bool:
    return bool(_start(document))


def read(document: Document) -> list[Reading]:
    if plain := _read_plain(document):
        return [plain]
    from cpmines.formats.text import grid, header  # They are slow to load.

    headers = (header.MINE_HEADER.fullmatch(line.text) for line in document.lines)
    if document.format and not any(headers):
        raise InputError("expected a line WIDTHxHEIGHTxMINES, such as 30x16x99")
    return grid.read(document, MINE if document.format else None)


def write(board: Minefield) -> str:
    return mine_text(board) + remark.write(open_edges_of(board))


def _start(document: Document) -> re.Match[bytes] | None:
    data = document.data
    return _START.match(data.encode(errors="replace") if isinstance(data, str) else data)


def _read_plain(document: Document) -> Reading | None:
    start = _start(document)
    if not start or document.symbols:
        return None
    header, ending = Line(1, start[1].decode()), start[5]
    width, height = header.integer(start[2].decode()), header.integer(start[3].decode())
    total = None if start[4] == b"?" else header.integer(start[4].decode())
    check_size_on(header, height, width)
    if len(start.string) - start.end() != height * (width + len(ending)):
        return None

    def rows_of(data: bytes) -> Grid:
        return np.frombuffer(data, np.int8, offset=start.end()).reshape(height, -1)

    if (rows_of(start.string)[:, width:] != np.frombuffer(ending, np.int8)).any():
        return None
    cells = rows_of(start.string.translate(_VALUES))[:, :width]
    return Reading(cells, total, header) if cells.max() <= FLAG else None
