"""Deductions and conflicts as a player would say them."""

from collections.abc import Sequence

from cpmines.reasons.clues import Claim, Clue, Knowledge, rules_of
from cpmines.reasons.counting import Comparison, Side, compare
from cpmines.reasons.phrases import Names, sentence
from cpmines.reasons.supposing import refutation
from cpmines.support.words import counted_noun


class Narrator:
    """Speaks to a reader who has this knowledge, as it stands at each call."""

    def __init__(self, knowledge: Knowledge, names: Names) -> None:
        self._knowledge, self._names = knowledge, names

    def deduction(self, clues: Sequence[Clue], claim: Claim) -> str:
        """Why the claim follows from the clues."""
        if rules_of(clues):
            parts = self._by_rules(clues, claim)
        elif len(clues) == 1 and clues[0].is_count:
            parts = [f"{self._one_clue(clues[0])}, so {self._names.claim(claim)}"]
        elif (comparison := compare(clues)) and claim.items() <= comparison.claim.items():
            parts = self._by_counting(comparison, claim)
        else:
            parts = self._by_supposing(clues, claim) or self._by_trying(clues, claim)
        return " ".join(map(sentence, parts))

    def conflict(self, clues: Sequence[Clue]) -> str:
        """Why the clues cannot all hold."""
        if len(clues) == 1 and clues[0].is_count:
            parts = [self._broken_clue(clues[0])]
        elif len(clues) == 1:
            parts = [f"{self._names.clues(clues)} cannot hold"]
        elif (comparison := compare(clues)) and comparison.room < 0:
            parts = self._miscount(comparison)
        else:
            parts = [f"{self._names.clues(clues)} cannot {'all' if clues[2:] else 'both'} hold"]
            parts += refutation(self._names, clues, {}) or []
        return " ".join(map(sentence, parts))

    def _one_clue(self, clue: Clue) -> str:
        if clue.need:
            return f"{self._needs([clue])} and has only {self._left(clue)}"
        if clue.number is None:
            return "by the mine total, no mine is left to find"
        name = self._names.clues([clue])
        if not (found := self._found(clue)):
            return f"{name} touches no mine"
        mined = [cell for cell, mine in self._knowledge.settled_beside(clue.number).items() if mine]
        where = self._names.mines_beside(clue.number, mined)
        return f"{name} already has its {'mine' if found == 1 else 'mines'}, at {where}"

    def _by_counting(self, comparison: Comparison, claim: Claim) -> list[str]:
        heavy, light = comparison
        mines = {cell: True for cell, mine in claim.items() if mine}
        safe = {cell: False for cell, mine in claim.items() if not mine}
        own = heavy.cells - light.cells
        if not own:
            return [self._needs_where(heavy), f"{self._fills(light)}, so {self._names.claim(safe)}"]
        parts = [self._needs_where(heavy), self._allows(light, heavy)]
        rest = (
            "mine has only one place"
            if len(own) == 1
            else f"{len(own)} have only {len(own)} places"
        )
        outcome = f", so {self._names.claim(mines)}" if mines else f": {self._names.cells(own)}"
        parts.append(f"the other {rest} to go{outcome}")
        if safe:
            shared = self._names.cells(
                heavy.cells & light.cells, "or" if light.need == 1 else "and"
            )
            parts.append(f"that still leaves {counted_noun(light.need, 'mine')} in {shared}")
            parts.append(f"{self._fills(light)}, so {self._names.claim(safe)}")
        return parts

    def _miscount(self, comparison: Comparison) -> list[str]:
        heavy, light = comparison
        own = len(heavy.cells - light.cells)
        elsewhere = [f"there is room for only {own} elsewhere"] if own else []
        return [self._needs_where(heavy), f"but {self._allows(light, heavy)}", *elsewhere]

    def _by_supposing(self, clues: Sequence[Clue], claim: Claim) -> list[str] | None:
        cell, *twins = sorted(claim)
        if any((cell in clue.cells) != (twin in clue.cells) for clue in clues for twin in twins):
            return None
        opposite = {cell: not claim[cell]}
        if not (chain := refutation(self._names, clues, opposite)):
            return None
        ending = f"so {self._names.claim({cell: claim[cell]})}"
        if twins:
            ending += (
                f", and in the same way {self._names.claim(dict.fromkeys(twins, claim[cell]))}"
            )
        total = [self._needs([clue]) for clue in clues if clue.is_total]
        return [
            *total,
            f"suppose {self._names.cell(cell)} were {'safe' if claim[cell] else 'a mine'}",
            *chain,
            ending,
        ]

    def _by_trying(self, clues: Sequence[Clue], claim: Claim) -> list[str]:
        """For the rare deduction that has no short argument."""
        numbers = [clue for clue in clues if not clue.is_total]
        total = [self._needs([clue]) for clue in clues if clue.is_total]
        task = f"try every way to place mines around {self._names.clues(numbers)}"
        ways = "each way that fits the numbers and the total" if total else "each way that fits"
        if any(cell in clue.cells for clue in numbers for cell in claim):
            outcome = f"in {ways}, {self._names.claim(claim)}"
        elif any(claim.values()):
            outcome = (
                f"{ways} leaves a mine for every cell elsewhere, so {self._names.claim(claim)}"
            )
        else:
            outcome = f"{ways} leaves no mine for any cell elsewhere, so {self._names.claim(claim)}"
        return [*total, task, outcome]

    def _by_rules(self, clues: Sequence[Clue], claim: Claim) -> list[str]:
        some_known = any(self._knowledge.settled_beside(clue.number) for clue in clues)
        ways = f"every way to fill the {'cells left' if some_known else 'covered cells'}"
        return [f"in {ways} that fits {self._names.clues(clues)}, {self._names.claim(claim)}"]

    def _broken_clue(self, clue: Clue) -> str:
        found, known_mine = self._found(clue), self._names.known_mine
        if clue.need >= 0:
            only = "only " if clue.cells else ""
            return f"{self._needs([clue])} but has {only}{self._left(clue)}"
        if clue.is_total:
            shows = "flags already mark" if known_mine == "flag" else "the board already has"
            mines = counted_noun(found, "mine")
            return f"the mine total is {self._names.figure(None)}, but {shows} {mines}"
        return f"{self._names.clues([clue])} touches {counted_noun(found, known_mine)}"

    def _needs(self, clues: Sequence[Clue]) -> str:
        need = sum(clue.need for clue in clues)
        noun = "more mine" if any(self._found(clue) for clue in clues) else "mine"
        mines = counted_noun(need, noun) if need else f"no {noun}s"
        if clues[0].is_total:
            return f"by the mine total, the board holds {mines}"
        if len(clues) == 1:
            return f"{self._names.clues(clues)} needs {mines}"
        return f"{self._names.clues(clues)} share no cell, and together need {mines}"

    def _needs_where(self, side: Side) -> str:
        needs = self._needs(side.clues)
        if side.clues[0].is_total:
            return needs
        if side.need == 1:
            return f"{needs}, in {self._names.cells(side.cells, 'or')}"
        return f"{needs} among {self._names.cells(side.cells)}"

    def _allows(self, light: Side, heavy: Side) -> str:
        """How few of `heavy`'s mines can be in the cells that it shares with `light`."""
        needs = self._needs(light.clues)
        if light.clues[0].is_total:
            return needs
        most = f"at most {light.need}" if light.need else "none"
        return f"{needs}, so {self._names.cells(light.cells & heavy.cells)} can hold {most}"

    def _fills(self, light: Side) -> str:
        """That the mines just spoken of are all that this side needs."""
        one = light.need == 1
        if light.clues[0].is_total:
            those = "that is the only mine" if one else "those are all the mines"
            return f"by the mine total, {those} left"
        name = self._names.clues(light.clues)
        if len(light.clues) > 1:
            return f"those mines also touch {name}, and are all that those still need"
        if one:
            return f"that mine also touches {name}, which needs no other"
        return f"those mines also touch {name}, which needs no others"

    def _left(self, clue: Clue) -> str:
        """The cells in which a clue can still have mines."""
        unseen = self._names.how_many_unseen(clue.cells)
        if unseen or self._knowledge.settled_beside(clue.number) or self._found(clue):
            them = "it" if clue.need == 1 else "them"
            return f"{counted_noun(len(clue.cells), 'cell')} left for {them}{unseen}"
        return counted_noun(
            len(clue.cells), "covered cell" if clue.is_total else self._names.clue_cell
        )

    def _found(self, clue: Clue) -> int:
        """How many of a clue's mines are flagged or settled."""
        return self._names.figure(clue.number) - clue.need
