"""Grids of any symbols: find the rows, split them into cells, and look the symbols up.

Each step takes one kind of decoration off a draft. Where a text can be taken in two ways, the step
passes on both, the likelier first, and in the end the numbers on the board decide.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cpmines.board import COVERED, HOLE, NO_NUMBER
from cpmines.edges import NO_EDGES
from cpmines.errors import InputError
from cpmines.formats.document import Document, Note, Reading, skipping_around
from cpmines.formats.text import header, labels, lists, refusals, remark, rules, spelling
from cpmines.formats.text.cells import Cells
from cpmines.formats.text.conventions import MINE, Convention
from cpmines.formats.text.counts import Count, count_in_comments, count_in_prose, labels_mines_left
from cpmines.formats.text.draft import Draft
from cpmines.formats.text.lines import Line, quoted
from cpmines.formats.text.meanings import Meanings, convention_of, tried
from cpmines.formats.text.prose import Body, body_of
from cpmines.formats.text.symbols import DIGITS, describe
from cpmines.support.messages import joined

STEPS = (
    rules.without_rules,
    rules.without_border,
    header.without_header,
    labels.without_labels,
    spelling.spelled_out,
)
# readFile.txt has its count first, which outranks any other way to take that line.
_READFILE_COUNT = 2


class _Attempt(NamedTuple):
    draft: Draft
    cells: Cells
    meanings: Meanings


def read(document: Document, convention: Convention | None = None) -> list[Reading]:
    edges, remarks = remark.read(document.all_lines)
    lines = lists.lines_of(document.text, document.all_lines)
    lines = [line for line in lines if line.number not in remarks]
    if document.open_edges is None:
        document = replace(document, open_edges=edges)
    return [each._replace(open_edges=edges) for each in read_lines(lines, document, convention)]


def read_lines(
    lines: Sequence[Line], document: Document, convention: Convention | None
) -> list[Reading]:
    """The readings that have least against them.

    A typo or a wrong flag gives the true reading oddities too. So every reading is kept that has at
    most twice as many as the best one.
    """
    body = body_of(lines, document.symbols.keys())
    attempts = list(_attempts(body, document, convention))
    possible = [each for each in attempts if _has_room_for_count(each)] or attempts
    possible = _as_format_says(possible, document.format)
    least = min(each.meanings.oddities for each in possible)
    contenders = [each for each in possible if each.meanings.oddities <= 2 * least]
    errors = [refusals.doubt_about(*each, body) for each in contenders]
    if errors[0] and all(errors):
        raise errors[0]
    sound = [each for each, error in zip(contenders, errors, strict=True) if not error]
    return [_reading(each, attempts, body) for each in sound]


def _attempts(body: Body, document: Document, named: Convention | None) -> Iterator[_Attempt]:
    """Each draft with each meaning of its symbols; or else the error of the likeliest draft."""
    drafts = [Draft(body.lines, is_fragment=bool(document.open_edges))]
    refusals.check_has_rows(drafts[0], body, document)
    for step in STEPS:
        drafts = [later for draft in drafts for later in step(draft)]
    errors, given, edges = [], document.symbols, document.open_edges or NO_EDGES
    for draft in drafts:
        try:
            cells = header.checked_cells(draft)
            body.check_unbroken(cells.rows)
            draft = replace(draft, count=_count_of(draft, body))
            is_mine = draft.is_mine_file and set(cells.symbols) <= {*MINE.meanings, *given}
            convention = MINE if is_mine else convention_of(cells, given, bool(draft.count))
            meanings = tried(cells, named or convention, given, edges)
            if "#" not in given and _has_jankos_holes(draft, cells, meanings):
                meanings = tried(cells, None, {"-": COVERED, "#": HOLE, **given}, edges)
        except InputError as error:
            errors.append(error)
            continue
        yield from (_Attempt(draft, cells, each) for each in meanings)
    if len(errors) == len(drafts):
        raise errors[0]


def _has_jankos_holes(draft: Draft, cells: Cells, meanings: Sequence[Meanings]) -> bool:
    """Below a size, `#` beside `-` is janko.at's hole, unless `-` fits as a zero."""
    is_jankos = draft.size and set(cells.symbols) - DIGITS.keys() == {"-", "#"}
    fits_as_zero = any(each.values.get("-") == 0 and not each.oddities for each in meanings)
    return bool(is_jankos) and not fits_as_zero


def _count_of(draft: Draft, body: Body) -> Count | None:
    labelled = count_in_comments(body.comments)
    if labelled and draft.count:
        raise max(labelled.line, draft.count.line).error("this is a second count of mines")
    if (bare := draft.count) and bare.is_left is None:
        above = (line for line in body.prose if line.number == bare.line.number - 1)
        return bare._replace(is_left=True) if any(map(labels_mines_left, above)) else bare
    return draft.count or labelled or count_in_prose(body.prose)


def _as_format_says(attempts: list[_Attempt], format: str | None) -> list[_Attempt]:
    """In a "grid" every line that can be a row is one; a "readfile" has a count if it can."""
    if format == "grid":
        largest = max(each.cells.codes.size for each in attempts)
        return [_as_cells(each) for each in attempts if each.cells.codes.size == largest]
    # With its edges open, a header such as 5x1x? would fit as a row too easily.
    if headed := [each for each in attempts if each.draft.is_fragment and each.draft.is_mine_file]:
        return headed
    counted = [each for each in attempts if each.draft.header and not each.draft.size]
    return counted if format == "readfile" and counted else attempts


def _as_cells(attempt: _Attempt) -> _Attempt:
    """A fragment is in doubt even where its edge is taken as cells, until the user says so."""
    if not attempt.draft.is_fragment:
        return attempt
    return attempt._replace(draft=replace(attempt.draft, has_doubtful_labels=False))


def _has_room_for_count(attempt: _Attempt) -> bool:
    count = attempt.draft.count
    return not count or 0 <= count.mines <= attempt.cells.codes.size


def _reading(attempt: _Attempt, rivals: Sequence[_Attempt], body: Body) -> Reading:
    draft, cells, meanings = attempt
    convention, count, grid = meanings.convention, draft.count, cells.grid(meanings.values)
    is_exact = bool(convention and convention.is_exact)
    preference = 0 if meanings.is_guess else sum(choice.preference for choice in draft.choices)
    if count and count.is_left is None and convention and convention.counts_left:
        count = count._replace(is_left=True)
        if len(draft.choices) == 1 and not count_in_prose(body.prose):
            preference += _READFILE_COUNT

    text = [
        line for line in body.prose + body.comments if not count or line.number != count.line.number
    ]
    notes = skipping_around(text, cells.rows[0].number)
    notes += draft.notes + _notes_on_choices(draft, [rival.draft for rival in rivals])
    if count and not (is_exact and draft.header):
        notes += (count.note(),)
    return Reading(
        grid,
        total=count.total(grid) if count else meanings.total,
        total_line=count.line if count else None,
        notes=notes,
        choices=draft.choices,
        preference=preference,
        symbols="" if is_exact else describe(meanings.values),
        is_guess=meanings.is_guess,
        oddities=meanings.oddities,
        puzzle_cell=_puzzle_cell(cells, meanings),
    )


def _puzzle_cell(cells: Cells, meanings: Meanings) -> InputError | None:
    for symbol, value in meanings.values.items():
        if value in (HOLE, NO_NUMBER):
            hole = "a hole in a janko.at puzzle" if symbol == "#" else "a hole"
            what = hole if value == HOLE else "an open cell with no number"
            return cells.error(f"{quoted(symbol)} is {what}", symbol)
    return None


def _notes_on_choices(draft: Draft, rivals: Sequence[Draft]) -> tuple[Note, ...]:
    own = draft.choices
    taken = [choice.what for choice in own if any(choice not in each.choices for each in rivals)]
    if not taken:
        return ()
    others = dict.fromkeys(one.text for each in rivals for one in each.choices if one not in own)
    return (Note("choice", joined(", not ", [f"read {' and '.join(taken)}", *others])),)
