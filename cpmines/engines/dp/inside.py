"""The forward pass: each row's polynomial, which counts its table's layouts by their mines.

A box's row has one term, a binomial coefficient. A join's row is the sum, over its links, of the
products of two polynomials, so a link costs the product of their lengths. On a large board that
is too slow, and the terms overflow. A *scaled* pass therefore weighs each mine by a tilt, drops
the negligible terms at both ends of each row, and brings each table's largest term to 1.
`scaling` chooses the tilt, and checks that what was dropped did not matter.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.engines.dp.boxes import Outline
from cpmines.engines.dp.links import Links
from cpmines.engines.dp.propagation import NO_TOTAL
from cpmines.engines.dp.status import COUNTED, NO_ROOM, OUT_OF_RANGE, STOPPED
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import Record, Records, record_type

NEGLIGIBLE = 1e-20
"""A scaled pass drops the terms that are this small beside the largest of their row."""
_FAINTEST_ROW = 1e-100  # Beside its table's largest term. Products of fainter ones might underflow.
_CHOOSE = np.array([[math.comb(n, k) for k in range(9)] for n in range(9)], np.float64)
_MORE_THAN_ANY = 2**30

POLYNOMIAL = record_type(low=np.int32, end=np.int32, origin=np.int32)
"""It has a term for each number of `mines` in `range(low, end)`, at the index `origin + mines`."""


class Inside(NamedTuple):
    polynomials: Records
    """By row. Only those of the boxes and of the rows that are alive are set."""
    terms: NDArray[np.float64]
    """For each row and number of mines, the layouts of the table's own cells."""
    scales: NDArray[np.float64]
    """By join, what its terms were multiplied by."""


class Forward(NamedTuple):
    status: int
    terms: int
    """How many are in use."""
    log_tilt: float
    """Each mine weighs e to this."""
    log_scale: float
    """The root's terms are too small by e to this."""


def new_inside(boxes: int, rows: int, terms: int) -> Inside:
    assert terms >= rows, "each row of a box takes a term"
    return Inside(np.empty(rows, POLYNOMIAL), np.empty(terms), np.empty(2 * boxes))


@bare_kernel
def count_inside(
    inside: Inside,
    links: Links,
    boxes: Records,
    outline: Outline,
    control: Record,
    log_tilt: float,
    scaled: bool | np.bool_,
) -> Forward:
    # Where every layout counts once, its mines need no counting, and one term will do.
    by_mines = outline.mines_left != NO_TOTAL or control.density != 0
    for box in range(outline.boxes):
        for row in range(links.spans[box].first_row, links.spans[box].end_row):
            polynomial, mines = inside.polynomials[row], links.rows[row].mines
            low = mines if by_mines else 0
            polynomial.low, polynomial.end, polynomial.origin = low, low + 1, row - low
            inside.terms[row] = _CHOOSE[boxes[box].size, mines]
            if log_tilt:
                inside.terms[row] *= math.exp(log_tilt * mines)

    used, log_scale = np.int64(links.spans[outline.boxes - 1].end_row).item(), 0.0
    for table in range(outline.boxes, outline.tables):
        span, start = links.spans[table], used
        used = _allot_terms(inside.polynomials, links, span, start)
        if used > len(inside.terms):
            return Forward(NO_ROOM, used, log_tilt, log_scale)
        for term in range(start, used):
            inside.terms[np.uint64(term)] = 0.0
        for at in range(span.first_link, span.end_link):
            if control.stop:
                return Forward(STOPPED, used, log_tilt, log_scale)
            if links.rows[links.links[at].out].alive:
                _add_product(inside, links.links[at])

        inside.scales[table] = 1.0
        if scaled:
            faintest, largest = _trim(inside, links.rows, span)
            if not faintest > _FAINTEST_ROW * largest:
                return Forward(OUT_OF_RANGE, used, log_tilt, log_scale)
            scale = inside.scales[table] = 1 / largest
            log_scale += math.log(largest)
            for term in range(start, used):
                inside.terms[np.uint64(term)] *= scale
    return Forward(COUNTED, used, log_tilt, log_scale)


@inner_kernel
def _allot_terms(polynomials: Records, links: Links, span: Record, used: int) -> int:
    """Give each live row of a join the terms that its links can reach. Returns the new `used`."""
    for row in range(span.first_row, span.end_row):
        polynomials[row].low, polynomials[row].end = _MORE_THAN_ANY, 0
    for at in range(span.first_link, span.end_link):
        link = links.links[at]
        if links.rows[link.out].alive:
            left, right = polynomials[link.left], polynomials[link.right]
            out = polynomials[link.out]
            out.low = min(out.low, left.low + right.low)
            out.end = max(out.end, left.end + right.end - 1)
    for row in range(span.first_row, span.end_row):
        if links.rows[row].alive:
            polynomials[row].origin = used - polynomials[row].low
            used += polynomials[row].end - polynomials[row].low
    return used


@inner_kernel
def _add_product(inside: Inside, link: Record) -> None:
    terms, out = inside.terms, inside.polynomials[link.out]
    short, long = inside.polynomials[link.left], inside.polynomials[link.right]
    if short.end - short.low > long.end - long.low:  # The inner loop is the one that vectorises.
        short, long = long, short
    source, size = long.origin + long.low, long.end - long.low
    for mines in range(short.low, short.end):
        target = out.origin + mines + long.low
        add_multiple(terms, target, terms[short.origin + mines], source, size)


@inner_kernel
def add_multiple(
    terms: NDArray[np.float64], target: int, factor: float, source: int, size: int
) -> None:
    """`terms[target:][:size] += factor * terms[source:][:size]`."""
    # An unsigned index cannot count from the end, and only then is the loop vectorised.
    for step in range(size):
        terms[np.uint64(target + step)] += factor * terms[np.uint64(source + step)]


@inner_kernel
def _trim(inside: Inside, rows: Records, span: Record) -> tuple[float, float]:
    """Cut a join's rows down to the terms that matter. Returns the least and greatest peak."""
    terms = inside.terms
    faintest, largest = math.inf, 0.0
    for row in range(span.first_row, span.end_row):
        if rows[row].alive:
            polynomial, peak = inside.polynomials[row], 0.0
            for mines in range(polynomial.low, polynomial.end):
                peak = max(peak, terms[polynomial.origin + mines])
            while terms[polynomial.origin + polynomial.low] < NEGLIGIBLE * peak:
                polynomial.low += 1
            while terms[polynomial.origin + polynomial.end - 1] < NEGLIGIBLE * peak:
                polynomial.end -= 1
            faintest, largest = min(faintest, peak), max(largest, peak)
    return faintest, largest
