"""The binary .mbf format: width, height, a two-byte total, then the x and y of each mine."""

import struct

import numpy as np

from cpmines.board import Mask, check_size
from cpmines.errors import InputError
from cpmines.formats.document import Document, Reading
from cpmines.formats.layout import after_first_click

MAX_SIDE = 255
_HEADER = struct.Struct(">BBH")


def recognises(document: Document) -> bool:
    try:
        layout_of(document.data)
    except InputError:
        return False
    return True


def read(document: Document) -> list[Reading]:
    return [after_first_click(layout_of(document.data), document.first_click)]


def layout_of(data: bytes | str) -> Mask:
    if isinstance(data, str):
        raise InputError("an .mbf file is bytes, not text")
    if len(data) < _HEADER.size:
        raise InputError("it is too short for an .mbf file" if data else "it is empty")
    cols, rows, total = _HEADER.unpack_from(data)
    check_size(rows, cols)
    if len(data) != (length := _HEADER.size + 2 * total):
        raise InputError(f"an .mbf file of {total} mines has {length} bytes, not {len(data)}")
    layout = np.zeros((rows, cols), bool)
    for col, row in struct.iter_unpack("BB", data[_HEADER.size :]):
        if row >= rows or col >= cols:
            raise InputError(f"the mine at {row},{col} is off the {cols}x{rows} board")
        if layout[row, col]:
            raise InputError(f"the mine at {row},{col} is listed twice")
        layout[row, col] = True
    return layout


def write(layout: Mask) -> bytes:
    rows, cols = layout.shape
    if max(rows, cols) > MAX_SIDE:
        raise InputError(f"an .mbf file holds at most {MAX_SIDE}x{MAX_SIDE}, not {cols}x{rows}")
    mines = np.argwhere(layout)[:, ::-1].astype(np.uint8)
    return _HEADER.pack(cols, rows, len(mines)) + mines.tobytes()
