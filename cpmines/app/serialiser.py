"""Every answer as JSON. A function gives the fields of one command, and `dumps` writes them.

Users' programs read these fields. So each is named here, and no new attribute of an answer gets
into the JSON by accident.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from cpmines.app.answers import Diagnosis, Listing, Outlook
from cpmines.board import Board, Minefield, cells_of
from cpmines.edges import in_order
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.puzzle import assumptions_of, open_edges_of
from cpmines.support.words import digits, ratio

if TYPE_CHECKING:  # A command loads only the part of the library that gives its own answer.
    from cpmines import (
        Advice,
        Deal,
        Explanation,
        Gadget,
        Reduction,
        Result,
        Simulation,
        Verdict,
        Verification,
    )
    from cpmines.engines.comparison import Comparison
    from cpmines.engines.runs import Run
    from cpmines.mastermind import Evaluation, Turn

Fields: TypeAlias = dict[str, object]

_FLAGS = ("unproved_flags", "wrong_flags")
_STEP = ("safe", "mines", "clues", "uses_mine_count", "text")
_MOVE = ("cell", "safety", "win_chance", "score", "progress", "dead", "pruned")
_GADGET = ("name", "rows", "cols", "inputs", "outputs", "table", "mines", "proved")


def dumps(fields: Fields) -> str:
    """One line, without its newline."""
    return json.dumps(fields, allow_nan=False)


def error(text: str) -> Fields:
    return {"error": text}


def for_file(name: str, fields: Fields) -> Fields:
    """The answer for one of several inputs."""
    return {"file": name} | fields


def solve(board: Minefield, engine: str, answer: Result | Diagnosis, exact: bool = False) -> Fields:
    fields = _attributes(board, "rows", "cols", "total_mines") | {"engine": engine}
    if edges := open_edges_of(board):
        fields["open_edges"] = in_order(edges)
    fields |= _solved(answer)
    if exact:
        fields["fractions"] = _fractions(answer)
    if assumptions_of(board):
        fields["assumed_chance"] = answer.assumed_chance
        if exact:
            share = answer.assumed_fraction
            fields["assumed_fraction"] = None if share is None else ratio(share)
    return fields


def layouts(listing: Listing) -> Fields:
    """What `solve` adds where layouts are asked for."""
    fields: Fields = {"layouts": listing.layouts, "more_layouts": listing.more}
    return fields | _if_incomplete(listing)


def _solved(answer: Result | Diagnosis) -> Fields:
    if isinstance(answer, Diagnosis):
        return {
            "consistent": False,
            "complete": True,
            "solutions": "0",
            "log10_solutions": None,
            "safe": [],
            "mines": [],
            "probabilities": None,
            "unproved_flags": [],
            "wrong_flags": [],
            "reason": check(answer.verdict),
        }
    chances = answer.probabilities
    return {
        **_attributes(answer, "consistent", "complete"),
        "solutions": _count(answer.solutions),
        "log10_solutions": answer.log10_solutions,
        "safe": cells_of(answer.is_safe),
        "mines": cells_of(answer.is_mine),
        "probabilities": [np.where(np.isnan(row), np.array(None), row).tolist() for row in chances],
        **_attributes(answer, *_FLAGS),
        **_if_set(answer, "density", "proved_by"),
    }


def _fractions(answer: Result | Diagnosis) -> list[list[str | None]] | None:
    if isinstance(answer, Diagnosis) or answer.exact_chances is None:
        return None
    spelt = cache(ratio)  # Many cells have the same chance, and it may be long.
    return [[None if each is None else spelt(each) for each in row] for row in answer.exact_chances]


def check(verdict: Verdict) -> Fields:
    fields = _attributes(verdict, "consistent")
    if verdict.consistent:
        fields["layout"] = verdict.layout
    elif verdict.consistent is False:
        fields |= _attributes(verdict, "conflict", "uses_mine_count", "wrong_flags")
        if verdict.uses_mine_count:
            fields["possible_totals"] = verdict.possible_totals
        fields["text"] = verdict.text
    return fields | _if_incomplete(verdict)


def must_guess(answer: Outlook | InconsistentBoard | LimitReached) -> Fields:
    if isinstance(answer, InconsistentBoard):
        return {"must_guess": None, "consistent": False}
    if isinstance(answer, LimitReached):
        return {"must_guess": None, "complete": False}
    return {"must_guess": answer.must_guess}


def explain(answer: Explanation | Diagnosis) -> Fields:
    if isinstance(answer, Diagnosis):
        return {"steps": [], **check(answer.verdict)}
    return {
        "steps": [_attributes(step, *_STEP) for step in answer.steps],
        **_attributes(answer, *_FLAGS),
        **_if_incomplete(answer),
    }


def advise(answer: Advice | Diagnosis | LimitReached) -> Fields:
    if isinstance(answer, Diagnosis):
        return {"cell": None, **check(answer.verdict)}
    if isinstance(answer, LimitReached):
        return {"cell": None, "complete": False}
    return {
        **_attributes(answer, *_MOVE, "best", "method", "reason", "values"),
        "alternatives": [_attributes(move, *_MOVE) for move in answer.alternatives],
        **_attributes(answer, "layouts", "nodes", "fifty_fifties", *_FLAGS),
        **_if_set(answer, "density"),
        **_if_incomplete(answer),
    }


def compare(comparison: Comparison) -> Fields:
    engines = {run.engine: _run(run) for run in comparison.runs}
    return {"agree": comparison.agree, "engines": engines} | _if_set(comparison, "disagreements")


def _run(run: Run) -> Fields:
    fields = _attributes(run, "complete", "seconds", "nodes", "log10_solutions")
    if run.consistent is False:
        fields["consistent"] = False
    return fields | _if_set(run, "limit", "refusal")


def generate(deal: Deal) -> Fields:
    return _attributes(deal, "rows", "cols", "first_click", "mines", "method")


def position(board: Board) -> Fields:
    """With the rows of a .mine file. The readers take such an object for a board."""
    _, *rows = str(board).splitlines()
    return _attributes(board, "rows", "cols", "total_mines") | {"board": rows}


def simulate(simulation: Simulation) -> Fields:
    return {
        **_attributes(simulation, "games", "wins", "win_rate", "ci95"),
        "cpu_seconds": round(simulation.cpu_seconds, 6),
        "seed": simulation.seed,
    }


def reduce(reduction: Reduction) -> Fields:
    return _attributes(
        reduction, "rows", "cols", "total_mines", "covered", "revealed", "output", "variables"
    )


def verify(found: Verification, *, counted: bool) -> Fields:
    fields = _attributes(found, "satisfiable", "consistent", "is_reduction", "agree", "assignment")
    if counted:
        fields["models"] = _count(found.models)
        fields["solutions"] = _count(found.solutions)
        fields["solutions_without_total"] = _count(found.solutions_without_total)
    return fields | _if_set(found, "reason", "limit")


def verify_gadgets(gadgets: Sequence[Gadget]) -> Fields:
    return {
        "proved": all(gadget.proved for gadget in gadgets),
        "gadgets": [_attributes(gadget, *_GADGET) for gadget in gadgets],
    }


def mastermind_solve(turns: Sequence[Turn]) -> Fields:
    return {"guesses": [_attributes(turn, "guess", "exact", "misplaced") for turn in turns]}


def mastermind_play(turns: Sequence[Turn], code: str) -> Fields:
    return mastermind_solve(turns) | {"code": code}


def mastermind_assist(
    turns: Sequence[Turn], conflict: Sequence[int], codes_left: int | None, next_guess: str | None
) -> Fields:
    state = {"conflict": conflict, "codes_left": codes_left, "next_guess": next_guess}
    return mastermind_solve(turns) | state


def mastermind_evaluate(evaluation: Evaluation, seconds: float) -> Fields:
    fields = _attributes(evaluation, "codes", "total_guesses", "worst", "histogram", "mean")
    return fields | {"seconds": round(seconds, 3)}


def _attributes(answer: object, *names: str) -> Fields:
    return {name: getattr(answer, name) for name in names}


def _if_set(answer: object, *names: str) -> Fields:
    return {name: value for name, value in _attributes(answer, *names).items() if value}


def _if_incomplete(answer: Verdict | Explanation | Advice | Listing) -> Fields:
    return {} if answer.complete else {"complete": False}


def _count(count: int | None) -> str | None:
    """A string, since most readers of JSON would round a large number."""
    return None if count is None else digits(count)
