"""Links to puzz.link and pzv.jp: `p?mines/WIDTH/HEIGHT/DATA`.

Row by row, a digit of DATA is a number, and `g` to `z` stand for 1 to 20 covered cells. A `.` is
an open cell with no number.
"""

import re

import numpy as np

from cpmines.board import COVERED, NO_NUMBER
from cpmines.formats.document import Document, Reading
from cpmines.formats.text.cells import check_size_on
from cpmines.formats.text.lines import quoted
from cpmines.formats.text.prose import is_in_a_message

_LINK = re.compile(r"\?mines(?:_edit|_play)?/([0-9]+)/([0-9]+)(?:/|\b)([\w.]*)")
_CELLS = {str(number): bytes([number]) for number in range(9)} | {
    chr(ord("g") + index): bytes([COVERED]) * (index + 1) for index in range(20)
}
_CELLS["."] = bytes([NO_NUMBER])


def recognises(document: Document) -> bool:
    return is_in_a_message(document, is_link)


def is_link(text: str) -> bool:
    return bool(_LINK.search(text))


def read(document: Document) -> list[Reading]:
    line = document.only_line(is_link, "a link such as https://puzz.link/p?mines/3/2/i12g")
    link = _LINK.search(line.text)
    assert link
    cols, rows = (line.integer(link[part], link.start(part)) for part in (1, 2))
    check_size_on(line, rows, cols)
    cells, puzzle_cell = bytearray(), None
    for offset, symbol in enumerate(link[3], link.start(3)):
        if len(cells) >= rows * cols and symbol == ".":
            continue  # The full stop of a sentence.
        if symbol == "." and not puzzle_cell:
            puzzle_cell = line.error("'.' is an open cell with no number", offset)
        if symbol not in _CELLS:
            raise line.error(f"unknown symbol {quoted(symbol)} in the link", offset)
        cells += _CELLS[symbol]
        if len(cells) > rows * cols:
            raise line.error(f"the link runs past its {cols}x{rows} board", offset)
    if len(cells) < rows * cols:
        cause = (
            f"the link is cut short: it has {len(cells):,} of the cells of a {cols}x{rows} board"
        )
        raise line.error(cause, link.end())
    grid = np.frombuffer(cells, np.int8).reshape(rows, cols)
    return [Reading(grid, notes=document.skipping_all_but([line]), puzzle_cell=puzzle_cell)]
