"""Layouts for other games."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cpmines.board import Cell, Mask, cells_of, checked_cell
from cpmines.budget import Budget, TimeLimit
from cpmines.game.dealing import all_but, checked_game, deal
from cpmines.game.no_guess import NoGuessDealer
from cpmines.support.arguments import Seed, new_rng, whole_number


@dataclass(frozen=True, eq=False)
class Deal:
    """A layout, and the click to begin it with."""

    layout: Mask = field(repr=False)
    first_click: Cell
    method: str
    """`random`; or, with no guess needed, `rejection` (uniform among such layouts) or `repair`."""

    @property
    def rows(self) -> int:
        return int(self.layout.shape[0])

    @property
    def cols(self) -> int:
        return int(self.layout.shape[1])

    @property
    def mines(self) -> list[Cell]:
        return cells_of(self.layout)


def generate(
    rows: int,
    cols: int,
    mines: int,
    *,
    no_guess: bool = False,
    first_click: Cell | None = None,
    count: int = 1,
    seed: Seed = None,
    time_limit: TimeLimit = 60,
) -> Iterator[Deal]:
    """Yield `count` layouts whose first click is safe; with `no_guess`, logic alone wins each.

    Raises `InputError` for a request that is shown to be impossible, and `LimitReached` when
    one layout takes longer than `time_limit` seconds.
    """
    rows, cols, mines = checked_game(rows, cols, mines)
    count = whole_number("the number of layouts", count)
    if first_click is None:
        first_click = min(rows // 4, 3), min(cols // 4, 3)  # Room for an opening on every side.
    start = checked_cell(first_click, rows, cols)
    budget, rng = Budget.of(time_limit), new_rng(seed)
    if not no_guess:
        allowed = all_but(start, rows, cols)
        layouts = (deal(allowed, mines, rng, budget.renewed()) for _ in range(count))
        return (Deal(layout, start, "random") for layout in layouts)

    dealer = NoGuessDealer(rows, cols, mines, start, rng, boards=count)
    found = (dealer.deal(budget.renewed()) for _ in range(count))
    return (Deal(layout, start, method) for layout, method in found)
