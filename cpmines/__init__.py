"""An exact Minesweeper solver. The names in `__all__` are public; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "COVERED",
    "FLAG",
    "Advice",
    "Board",
    "Deal",
    "Error",
    "Explanation",
    "FairGame",
    "Formula",
    "Gadget",
    "InconsistentBoard",
    "InputError",
    "LimitReached",
    "Move",
    "Reduction",
    "Result",
    "Simulation",
    "Step",
    "Verdict",
    "Verification",
    "advise",
    "check",
    "explain",
    "format_board",
    "generate",
    "must_guess",
    "parse_board",
    "parse_formula",
    "read_board",
    "read_formula",
    "reduce",
    "sample",
    "simulate",
    "solve",
    "verify",
    "verify_gadgets",
    "write_board",
]

# Each name is loaded on first use, so that the command can take over Ctrl-C before NumPy loads.
_NAMES_BY_MODULE = {
    "board": "COVERED FLAG Board",
    "engines": "sample solve",
    "errors": "Error InconsistentBoard InputError LimitReached",
    "formats.writers": "format_board write_board",
    "game.fair": "FairGame",
    "game.generation": "Deal generate",
    "reading": "parse_board read_board",
    "reasons.explanation": "Explanation Step explain",
    "reasons.verdict": "Verdict check must_guess",
    "reduction.building": "Reduction reduce",
    "reduction.dimacs": "parse_formula read_formula",
    "reduction.formula": "Formula",
    "reduction.gadgets": "Gadget verify_gadgets",
    "reduction.verification": "Verification verify",
    "result": "Result",
    "strategy.advice": "advise",
    "strategy.moves": "Advice Move",
    "strategy.simulation": "Simulation simulate",
}

if TYPE_CHECKING:
    from cpmines.board import COVERED, FLAG, Board
    from cpmines.engines import sample, solve
    from cpmines.errors import Error, InconsistentBoard, InputError, LimitReached
    from cpmines.formats.writers import format_board, write_board
    from cpmines.game.fair import FairGame
    from cpmines.game.generation import Deal, generate
    from cpmines.reading import parse_board, read_board
    from cpmines.reasons.explanation import Explanation, Step, explain
    from cpmines.reasons.verdict import Verdict, check, must_guess
    from cpmines.reduction.building import Reduction, reduce
    from cpmines.reduction.dimacs import parse_formula, read_formula
    from cpmines.reduction.formula import Formula
    from cpmines.reduction.gadgets import Gadget, verify_gadgets
    from cpmines.reduction.verification import Verification, verify
    from cpmines.result import Result
    from cpmines.strategy.advice import advise
    from cpmines.strategy.moves import Advice, Move
    from cpmines.strategy.simulation import Simulation, simulate
else:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                globals()[name] = value = getattr(import_module(f"cpmines.{module}"), name)
                return value
        raise AttributeError(f"module 'cpmines' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
