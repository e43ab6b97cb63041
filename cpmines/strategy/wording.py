"""Why a click was chosen, in plain words."""

from collections.abc import Sequence

from cpmines.reasons.explanation import Step
from cpmines.reasons.phrases import place, places
from cpmines.result import Result
from cpmines.strategy.moves import Assessment, Groups, Move
from cpmines.support.words import listed, percent

_TIE = 1e-9
_MOST_SAFEST = 3
_MOST_STEPS = 6
MOST_NAMED = 3
"""How many 50/50s are named in advice on a safe cell."""


def reason_for(
    move: Move, assessment: Assessment, result: Result, unavoidable: Groups, steps: Sequence[Step]
) -> str:
    """`steps` prove the move's cell, if it is certain."""
    best = assessment.moves[0]
    case = _flag_on(best, result) + _case_for(best, assessment)
    if move.cell == best.cell:
        paragraphs = [case, *_proof(steps)]
    else:
        paragraphs = [_verdict_on(move, best) + _flag_on(move, result), *_proof(steps), case]
    if unavoidable and assessment.method == "safe":
        paragraphs.append(_fifty_fifties_to_take(unavoidable))
    if result.density is not None:
        subject = "A fragment" if assessment.is_fragment else "The board"
        paragraphs.append(
            [
                f"{subject} has no mine total, so the chances assume a density of mines of"
                f" {percent(result.density)}."
            ]
        )
    return "\n\n".join(map(" ".join, paragraphs))


def safest_cells(by_safety: Assessment) -> str:
    """What is known of a guess before the best one is."""
    moves = by_safety.moves[:_MOST_SAFEST]
    cells = listed([f"{place(move.cell)} at {_percent(move.safety)}" for move in moves], "and")
    return f"No cell is certainly safe. The safest {'are' if moves[1:] else 'is'} {cells}."


def _proof(steps: Sequence[Step]) -> list[list[str]]:
    """A paragraph for each step. Of a long proof, the first steps are only summed up."""
    skipped, told = steps[:-_MOST_STEPS], [[step.text] for step in steps[-_MOST_STEPS:]]
    if not skipped:
        return told
    found = {
        "mines": [cell for step in skipped for cell in step.mines],
        "safe cells": [cell for step in skipped for cell in step.safe],
    }
    parts = [f"{kind} at {places(cells)}" for kind, cells in found.items() if cells]
    parts = parts or ["what some unseen cells hold"]
    lead = f"The proof has {len(steps):,} steps."
    return [[lead, f"It first finds {', and '.join(parts)}. It ends like this."], *told]


def _flag_on(move: Move, result: Result) -> list[str]:
    first = f"Take the flag off {place(move.cell)} first"
    if move.cell in result.wrong_flags:
        return [f"{first}: it is wrong."]
    if move.cell in result.unproved_flags:
        return [f"{first}: the numbers do not prove it."]
    return []


def _case_for(best: Move, assessment: Assessment) -> list[str]:
    name, method = place(best.cell), assessment.method
    if method == "safe":
        lines = [f"{name} is safe in every layout, so there is no need to guess yet."]
    elif assessment.is_fragment:
        return [
            f"No cell of this fragment is certainly safe. Its safest, {name}, is"
            f" {_percent(best.safety)} safe. It was chosen by safety alone, and the rest of the"
            " board may have a safe cell or a better guess."
        ]
    else:
        lines = [
            f"No cell is certainly safe. The best guess, {name}, is {_percent(best.safety)} safe."
        ]
    if assessment.group and method != "isolated":
        lines.append(_forced(best, assessment))
    if best.win_chance == 1:
        lines.append("Perfect play from it is sure to win.")
    elif best.win_chance is not None:
        lines.append(
            f"A search of all {assessment.layouts:,} layouts shows that perfect play from it wins"
            f" {_percent(best.win_chance)} of them, and no click wins more."
        )
    elif method == "isolated":
        lines.append(
            f"It lies in an isolated region of {len(assessment.group)} cells, about which no click"
            " elsewhere can tell anything. Perfect play from it clears the region in"
            f" {_percent(best.score or 0)} of its {assessment.layouts:,} layouts."
        )
    elif method == "lookahead":
        measure = "chance to win" if assessment.fitted else "chance to survive two guesses"
        lines.append(
            f"It frees another cell {_percent(best.progress or 0)} of the time, and looking ahead"
            f" at each number it may show puts the {measure} at about {_percent(best.score or 0)}."
        )
    elif method == "safest":
        lines.append("It was chosen by safety alone: no cell is safer.")
    return lines + (_against_safest(best, assessment) if method in ("endgame", "lookahead") else [])


def _forced(best: Move, assessment: Assessment) -> str:
    cells = places(assessment.group)
    if abs(best.safety - 0.5) < _TIE:
        return f"{cells} form an unavoidable 50/50: nothing can ever settle it, so take it now."
    return (
        f"{cells} are either both safe or an unavoidable 50/50,"
        " so clicking one now risks nothing that could have been saved."
    )


def _fifty_fifties_to_take(unavoidable: Groups) -> list[str]:
    named, more = unavoidable[:MOST_NAMED], len(unavoidable[MOST_NAMED:])
    lines = [
        f"{places(cells)} form an unavoidable 50/50"
        + (f", best begun at {place(cells[0])}." if len(cells) > 2 else ".")
        for cells in named
    ]
    if more:
        lines.append(f"The board has {more:,} more.")
    them = "it" if len(unavoidable) == 1 else "them"
    why = f"Nothing can ever settle {them}, so taking {them} now costs nothing and may save time."
    return [*lines, why]


def _against_safest(best: Move, assessment: Assessment) -> list[str]:
    safest = max(assessment.moves, key=lambda move: round(move.safety, 9))
    if safest.safety < best.safety + _TIE:
        return []
    safer = f"{place(safest.cell)} is safer, at {_percent(safest.safety)}, but"
    if safest.dead:
        return [f"{safer} it is dead: its number would tell nothing."]
    if safest.win_chance is not None:
        tied = safest.win_chance == best.win_chance
        return [f"{safer} wins {'no more' if tied else _percent(safest.win_chance)}."]
    return [f"{safer} seems to lead to worse positions."]


def _verdict_on(move: Move, best: Move) -> list[str]:
    name = place(move.cell)
    if not move.safety:
        return [f"{name} is certainly a mine."]
    lines = [f"{name} is {_percent(move.safety)} safe."]
    if move.dead:
        lines.append("It is dead: it shows the same number whenever it is safe.")
    if move.win_chance is not None:
        tied = ", as good as the best" if move.win_chance == best.win_chance else ""
        lines.append(f"Perfect play from it wins {_percent(move.win_chance)}{tied}.")
    elif move.score is not None:
        lines.append(f"It scores {_percent(move.score)}.")
        if move.score > (best.score or 1) and not move.dead:
            lines.append("That beats the advice, which was chosen without so long a look at it.")
    return lines


def _percent(chance: float) -> str:
    return percent(chance, 2)
