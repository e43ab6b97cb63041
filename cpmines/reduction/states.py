"""The states that a tile's proof found, in the words that the terminal and the picture share."""

from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from cpmines.board import Cell
from cpmines.support.words import listed

if TYPE_CHECKING:  # The proof loads OR-Tools.
    from cpmines.reduction.gadgets import Gadget


class State(NamedTuple):
    """One layout of a tile, and its signal, 0 or 1, at each side that has a port."""

    inputs: dict[str, str]
    outputs: dict[str, str]
    mines: frozenset[Cell]

    def caption(self, arrow: str) -> str:
        """Such as `W=0 N=1 > E=1`."""
        return f" {arrow} ".join(map(_spelt, filter(None, (self.inputs, self.outputs))))


def states_of(gadget: "Gadget") -> list[State]:
    return [
        State(_by_side(gadget.inputs, inputs), _by_side(gadget.outputs, outputs), mines)
        for (inputs, outputs), mines in zip(gadget.table, gadget.layouts, strict=True)
    ]


def summary(gadget: "Gadget") -> str:
    """What the states do not show: the inputs that have none, and a proof that failed."""
    every = map("".join, product("01", repeat=len(gadget.inputs)))
    possible = dict(gadget.table)
    impossible = [_spelt(_by_side(gadget.inputs, each)) for each in every if each not in possible]
    failure = "" if gadget.proved else "Its proof FAILED. "
    if impossible:
        return f"{failure}No layout has {listed(impossible, 'or')}."
    return failure or "Each input has one layout."


def _by_side(sides: str, signals: str) -> dict[str, str]:
    return dict(zip(sides, signals, strict=True))


def _spelt(signals: dict[str, str]) -> str:
    return " ".join(map("=".join, signals.items()))
