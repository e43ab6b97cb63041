"""Picking the few cells that are worth a look ahead, and keeping them in order."""

from typing import Any, TypeAlias

import numpy as np

from cpmines.board import COVERED, Grid
from cpmines.strategy.position import ZERO
from cpmines.strategy.survey import FRESH, NUMBER, UNSURE, Survey, pair_risk, promise
from cpmines.support.compiled import inner_kernel

CANDIDATE = np.dtype(
    [
        ("cell", np.intp),
        ("safety", np.float64),
        ("merit", np.float64),  # A first estimate of its value, up to a common factor.
        ("value", np.float64),
        ("progress", np.float64),  # The chance that it is safe and frees a living cell.
        ("least", np.float64),  # How rare the lines were that its value rests on.
        ("dead", np.bool_),
    ],
    align=True,
)
Candidates: TypeAlias = Any

_LEAST_MERIT = 0.75  # Beside the best.
_FOCUS = 0.007  # A number tells more beside other numbers, and less beside fresh cells.


@inner_kernel
def shortlist(survey: Survey, cells: Grid, far: float, candidates: Candidates) -> int:
    """Fill `candidates` with the cells of most merit, best first, and return their number."""
    count = remote_kinds = 0
    for cell in range(len(cells)):
        if cells[cell] != COVERED or survey.mine[cell] == 1:
            continue
        fresh = survey.near[FRESH, cell]
        if survey.kinds[FRESH, cell] and fresh == survey.near[UNSURE, cell] and fresh > 3:
            # Cells with only fresh neighbours, and equally many, fare alike: one will do.
            if remote_kinds >> fresh & 1:
                continue
            remote_kinds |= 1 << fresh
        safety, hope = 1.0 - survey.mine[cell], promise(survey, cell, far)
        if safety == 1:
            merit = 2 + hope if hope else 0.0
        else:
            merit = safety * (1 + 0.05 * hope + _risk_removed(survey, cell) / 2)
            merit += (
                safety * _FOCUS * (survey.near[NUMBER, cell] - fresh + survey.kinds[FRESH, cell])
            )
        if merit and (count < len(candidates) or merit > candidates[count - 1].merit):
            count = min(count + 1, len(candidates))
            place = count - 1
            while place and candidates[place - 1].merit < merit:
                candidates[place] = candidates[place - 1]
                place -= 1
            entry = candidates[place]
            entry.cell, entry.safety, entry.merit = cell, safety, merit
    while count and candidates[count - 1].merit < _LEAST_MERIT * candidates[0].merit:
        count -= 1
    return count


@inner_kernel
def worth(candidates: Candidates, place: int) -> float:
    """A dead cell can wait: it will be no riskier later, and tells nothing now."""
    return float(candidates[place].value - candidates[place].dead)


@inner_kernel
def sort_by_worth(candidates: Candidates, spare: Candidates) -> None:
    for end in range(1, len(candidates)):
        spare[0], place = candidates[end], end
        while place and worth(candidates, place - 1) < worth(spare, ZERO):
            candidates[place] = candidates[place - 1]
            place -= 1
        candidates[place] = spare[0]


@inner_kernel
def _risk_removed(survey: Survey, cell: int) -> float:
    """The share of layouts that a 50/50 at this cell would lose anyway."""
    risk = 0.0
    for along, across in ((1, survey.stride), (survey.stride, 1)):
        risk = max(risk, pair_risk(survey, cell, along, across))
        risk = max(risk, pair_risk(survey, cell, -along, across))
    return risk / 2
