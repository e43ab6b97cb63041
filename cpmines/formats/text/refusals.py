"""Texts that have rows of cells, but would give a wrong board."""

from collections.abc import Sequence

import numpy as np

from cpmines.errors import InputError
from cpmines.formats.document import READ_AS_GRID, SECOND_BOARD, Document
from cpmines.formats.layout import misfits
from cpmines.formats.text.cells import Cells
from cpmines.formats.text.draft import Draft
from cpmines.formats.text.lines import Line, quoted
from cpmines.formats.text.meanings import Meanings
from cpmines.formats.text.prose import Body
from cpmines.formats.text.symbols import NUMBERS, describe
from cpmines.support.messages import Keyword, Message

_ODDITIES_OF_A_MISTAKE = 8  # One wrong flag or typo upsets at most the numbers around it.


def check_has_rows(draft: Draft, body: Body, document: Document) -> None:
    if not draft.rows:
        if not (text := sorted(body.prose + body.comments)):
            raise InputError("it is empty")
        raise text[0].error(f"found no board, only text: {quoted(text[0].content)}")
    for line in (*body.prose, *draft.rows[:1]):
        if line.content.startswith("p cnf"):
            raise line.error("this is a SAT formula, and not a board: reduce and verify read those")
    if len(draft.rows) == 1 and draft.rows[0].content.isdigit() and document.format != "grid":
        cause = Message("no rows follow this count; if it is a row, ", READ_AS_GRID)
        raise draft.rows[0].error(cause)


def doubt_about(draft: Draft, cells: Cells, meanings: Meanings, body: Body) -> InputError | None:
    """What makes a reading unsafe to use even where it fits best."""
    if draft.has_doubtful_labels:
        doubt = "the numbers that count up along its edge may be labels or cells"
        remedy = Message("remove labels, or ", READ_AS_GRID, " for cells")
        return InputError(Message(f"it is ambiguous, since {doubt}: ", remedy))
    if meanings.is_guess and meanings.oddities > _ODDITIES_OF_A_MISTAKE:
        numbers = sum(map(cells.number_of, NUMBERS.keys() & set(cells.symbols)))
        if meanings.oddities > _ODDITIES_OF_A_MISTAKE + numbers // 8:
            cause = "no meaning of its symbols fits its numbers: give one, such as "
            return InputError(Message(cause, Keyword("symbols", describe(meanings.values))))
    return _second_board(draft, cells, meanings, body.comments)


def _second_board(
    draft: Draft, cells: Cells, meanings: Meanings, comments: Sequence[Line]
) -> InputError | None:
    """Blocks of rows with gaps between are several boards if they are alike, or do not join up."""
    starts = np.flatnonzero(np.diff([row.number for row in cells.rows]) > 1) + 1
    heights = np.diff([0, *starts, len(cells.rows)])
    if draft.header or len(heights) == 1 or heights.min() == 1:
        return None
    blocks = np.split(cells.grid(meanings.values), starts)
    is_apart = meanings.oddities > 0 and not any(misfits(block).any() for block in blocks)
    first, last = cells.rows[0].number, cells.rows[-1].number
    gaps = last - first + 1 - len(cells.rows) - sum(first < line.number < last for line in comments)
    if not is_apart and not (gaps and heights.min() == heights.max()):
        return None
    return cells.rows[int(starts[0])].error(f"{SECOND_BOARD}, or close the gap above this line")
