"""Explanations and grades as words for a player."""

from collections.abc import Sequence

from cpmines.app.scene import Remark, Role
from cpmines.board import Cell
from cpmines.grading.losses import Loss
from cpmines.reasons.explanation import Step
from cpmines.reasons.phrases import place
from cpmines.support.words import percent


def remarks_of(steps: Sequence[Step]) -> list[Remark]:
    """One for each step, with the cells that earlier steps settled still marked."""
    remarks = []
    settled: dict[Cell, Role] = {}
    for number, step in enumerate(steps, 1):
        settled |= dict.fromkeys(step.mines, Role.MINE) | dict.fromkeys(step.safe, Role.SAFE)
        roles = settled | dict.fromkeys(step.clues, Role.CLUE)
        progress = (number, len(steps)) if len(steps) > 1 else None
        remarks.append(Remark(step.text, roles, min(step.safe or step.mines), step=progress))
    return remarks


def loss_text(loss: Loss, cell: Cell) -> str:
    if loss.grade == "blunder":
        return f"{place(cell)} was provably a mine."
    if loss.grade == "needless-guess":
        return f"{place(cell)} was a needless guess."
    return f"{place(cell)} was bad luck: it had a {percent(loss.risk)} risk, and no cell was safe."
