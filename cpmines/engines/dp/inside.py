"""The forward pass: each row's polynomial, which counts its table's layouts by their mines."""

import math

import numpy as np

from cpmines.engines.dp.workspace import COUNTED, NEEDS_SCALING, NO_TOTAL, TOO_BIG, Workspace
from cpmines.support.compiled import bare_kernel, inner_kernel

NEGLIGIBLE = 1e-20
"""A scaled count drops the terms that are this small beside the largest of their row."""
_FAINTEST_ROW = 1e-100  # Beside its table's largest term. Products of fainter ones might underflow.
_CHOOSE = np.array([[math.comb(n, k) for k in range(9)] for n in range(9)], np.float64)


@bare_kernel
def count_inside(work: Workspace, log_tilt: float, scaled: bool) -> int:
    """Fill in `inside`, with each mine weighing e to the `log_tilt`."""
    tally = work.tally[0]
    tally.log_tilt, tally.log_scale, tally.terms, tally.in_logs = log_tilt, 0.0, 0, False
    if work.tables[tally.boxes - 1].end_row > len(work.inside):
        return TOO_BIG
    for box in range(tally.boxes):
        _count_box(work, box)
    for index in range(tally.boxes, tally.tables):
        if not _allot_terms(work, index):
            return TOO_BIG
        table = work.tables[index]
        table.scale = 1.0
        for at in range(table.first_link, table.end_link):
            if tally.stop:
                return TOO_BIG
            if work.rows[work.links[at].out].alive:
                _add_product(work, at)
        if scaled and not _trim_and_scale(work, index):
            return NEEDS_SCALING
    return COUNTED


@inner_kernel
def _count_box(work: Workspace, box: int) -> None:
    tally, table = work.tally[0], work.tables[box]
    for index in range(table.first_row, table.end_row):
        row = work.rows[index]
        # Where every layout counts once, one term will do.
        row.low = row.mines if tally.mines != NO_TOTAL or tally.density else 0
        row.size, row.start = 1, index
        work.inside[index], work.outside[index] = _CHOOSE[table.size, row.mines], 0.0
        if tally.log_tilt:
            work.inside[index] *= math.exp(tally.log_tilt * row.mines)
    tally.terms = table.end_row


@inner_kernel
def _allot_terms(work: Workspace, index: int) -> bool:
    """Give each row of a join the room for its polynomial, zeroed; false if there is none."""
    tally, table, rows = work.tally[0], work.tables[index], work.rows
    for row in rows[table.first_row : table.end_row]:
        row.low, row.size = 2**30, 0  # For now `size` is where the terms end.
    for link in work.links[table.first_link : table.end_link]:
        left, right, out = rows[link.left], rows[link.right], rows[link.out]
        out.low = min(out.low, left.low + right.low)
        out.size = max(out.size, left.low + right.low + left.size + right.size - 1)

    terms = tally.terms
    for row in rows[table.first_row : table.end_row]:
        row.start = terms
        row.size = row.size - row.low if row.alive else 0
        terms += row.size
        if terms > len(work.inside):
            return False
    for term in range(tally.terms, terms):
        work.inside[term] = work.outside[term] = 0.0
    tally.terms = terms
    return True


@inner_kernel
def _add_product(work: Workspace, at: int) -> None:
    link = work.links[at]
    short, long, out = work.rows[link.left], work.rows[link.right], work.rows[link.out]
    if short.size > long.size:
        short, long = long, short
    target = out.start + short.low + long.low - out.low
    for term in range(short.size):
        add_multiple(
            work.inside, target + term, work.inside[short.start + term], long.start, long.size
        )


@inner_kernel
def add_multiple(terms: np.ndarray, target: int, factor: float, source: int, size: int) -> None:
    # An unsigned index cannot count from the end, and only then is the loop vectorised.
    for step in range(size):
        terms[np.uint64(target + step)] += factor * terms[np.uint64(source + step)]


@inner_kernel
def _trim_and_scale(work: Workspace, index: int) -> bool:
    """Cut each row down to the terms that matter, and bring the table's largest term to 1."""
    table, inside = work.tables[index], work.inside
    faintest, largest = math.inf, 0.0
    for row in work.rows[table.first_row : table.end_row]:
        if row.alive:
            peak = 0.0
            for term in inside[row.start : row.start + row.size]:
                peak = max(peak, term)
            while inside[row.start] < NEGLIGIBLE * peak:
                row.start, row.low, row.size = row.start + 1, row.low + 1, row.size - 1
            while inside[row.start + row.size - 1] < NEGLIGIBLE * peak:
                row.size -= 1
            faintest, largest = min(faintest, peak), max(largest, peak)

    table.scale = 1 / largest
    work.tally[0].log_scale += math.log(largest)
    for term in range(work.rows[table.first_row].start, work.tally[0].terms):
        inside[term] *= table.scale
    return faintest > _FAINTEST_ROW * largest
