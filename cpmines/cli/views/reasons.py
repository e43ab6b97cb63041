"""Explanations and verdicts in the terminal, with their numbers highlighted on the grid."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from textwrap import fill
from typing import TypeAlias

from rich.text import Text

from cpmines.board import Cell, Minefield
from cpmines.cli.views import grid
from cpmines.cli.views.grid import Excerpt
from cpmines.puzzle import assumptions_of
from cpmines.reasons.explanation import Explanation, Step
from cpmines.reasons.flags import wrong_flags_text
from cpmines.reasons.phrases import assumed
from cpmines.reasons.verdict import Verdict
from cpmines.tui.marks import (
    COVERED_MARK,
    FLAG_MARK,
    MINE_MARK,
    SAFE_MARK,
    Mark,
    legend,
)

_MOST_DRAWN_SINGLY = 16
_SMALL_BOARD = 100  # Cells. Of a larger board, a step shows only its own surroundings.
_MOST_GRIDS = 200  # More would bury the sentences, and take longer to draw than to find.
_USED = grid.highlighted(Mark("1"))

_Passage: TypeAlias = list[tuple[int, Step]]
"""Steps that share a grid, each with its number."""


def draw_steps(board: Minefield, explanation: Explanation, width: int) -> Iterator[Text]:
    """The shortest way to a safe cell comes first, unless the steps begin with it anyway."""
    steps, shortest, flags = explanation.steps, explanation.shortest, grid.flag_marks(explanation)
    if assumptions_of(board):
        yield from (_paragraph(f"This assumes that {assumed(board)}.", width), Text())
    if has_lead := shortest != steps[: len(shortest)]:
        yield from (Text("The shortest way to a safe cell:", "bold"), Text())
        yield from _draw_passages(board, _passages(shortest), flags, width)
        yield from (Text("All the steps, easiest first:", "bold"), Text())
    passages = _passages(steps)
    yield from _draw_passages(board, passages, flags, width)
    if has_lead or len(passages) <= _MOST_GRIDS:
        yield legend(
            (_USED, "number used"),
            (grid.highlighted(SAFE_MARK), "now safe"),
            (grid.highlighted(MINE_MARK), "now a mine"),
            (Mark("S *"), "found earlier"),
            (COVERED_MARK, "covered"),
        )
        if entries := grid.flag_entries(explanation) + grid.puzzle_entries(board):
            yield legend(*entries)
        yield from grid.edge_legend(board)
    if explanation.wrong_flags:
        yield _paragraph(wrong_flags_text(explanation.wrong_flags), width)


def _passages(steps: Sequence[Step]) -> list[_Passage]:
    """In a long explanation, runs of one-number steps share a grid."""
    numbered = list(enumerate(steps, 1))
    if len(steps) <= _MOST_DRAWN_SINGLY:
        return [[item] for item in numbered]
    runs = groupby(numbered, key=lambda item: _has_one_number(item[1]) or -item[0])
    return [list(run) for _, run in runs]


def _draw_passages(
    board: Minefield, passages: list[_Passage], flags: dict[Cell, Mark], width: int
) -> Iterator[Text]:
    """Sentences above their grid."""
    settled = dict(flags)
    for passage in passages:
        news: dict[Cell, Mark] = {}
        for number, step in passage:
            label = f"{number}. "
            yield _paragraph(label + step.text, width, indent=len(label))
            news |= {cell: flags.get(cell, SAFE_MARK) for cell in step.safe}
            news |= dict.fromkeys(step.mines, MINE_MARK)
        if len(passages) <= _MOST_GRIDS:
            clues = [clue for _, step in passage for clue in step.clues]
            yield from (Text(), _spotlight(board, clues, news, settled, width), Text())
        settled |= {cell: Mark(mark.text) for cell, mark in news.items()}


def draw_verdict(board: Minefield, verdict: Verdict, width: int) -> Iterator[Text]:
    yield _paragraph(verdict.text, width)
    if verdict.layout is not None:
        excerpt = grid.excerpt_around(board, verdict.layout[:1] or [(0, 0)])
        marks = dict.fromkeys(verdict.layout, MINE_MARK)
        part = "" if excerpt == Excerpt.whole(board) else "a part of "
        yield Text(f"Here is {part}one layout that fits; its mines need not be certain.\n")
        yield grid.draw_grid(board, marks.get, cell_width=2, excerpt=excerpt, width=width)
        yield Text()
        yield legend(
            (MINE_MARK, "mine in this layout"),
            (COVERED_MARK, "no mine"),
            *grid.puzzle_entries(board),
        )
        yield from grid.edge_legend(board)
    elif verdict.conflict or verdict.wrong_flags:
        wrong = dict.fromkeys(verdict.wrong_flags or (), FLAG_MARK)
        yield from (Text(), _spotlight(board, verdict.conflict or (), wrong, {}, width), Text())
        entries = [(_USED, "number in the conflict")] if verdict.conflict else []
        entries += [(grid.highlighted(FLAG_MARK), "wrong flag")] if wrong else []
        yield legend(*entries, (COVERED_MARK, "covered"), *grid.puzzle_entries(board))
        yield from grid.edge_legend(board)


def _has_one_number(step: Step) -> bool:
    return len(step.clues) == 1 and not step.uses_mine_count


def _spotlight(
    board: Minefield,
    numbers: Sequence[Cell],
    marks: Mapping[Cell, Mark],
    background: Mapping[Cell, Mark],
    width: int,
) -> Text:
    """The part of the board around the numbers and the marks, which are highlighted."""
    lit = {number: Mark(str(board.grid[number])) for number in numbers} | dict(marks)
    excerpt = Excerpt.whole(board)
    if excerpt.size > _SMALL_BOARD:
        excerpt = grid.excerpt_around(board, list(lit), margin=1)

    def mark(cell: Cell) -> Mark | None:
        return grid.highlighted(lit[cell]) if cell in lit else background.get(cell)

    return grid.draw_grid(board, mark, excerpt=excerpt, width=width)


def _paragraph(text: str, width: int, indent: int = 0) -> Text:
    return Text(fill(text, max(width, 20), subsequent_indent=" " * indent))
