"""The codebreaker: one strategy for one size of game."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from cpmines.errors import Error, InputError
from cpmines.mastermind import reach
from cpmines.mastermind.counting import count_codes
from cpmines.mastermind.evaluation import Evaluation, play_all
from cpmines.mastermind.listing import Listing
from cpmines.mastermind.notation import Notation
from cpmines.mastermind.rules import USUAL_COLORS, USUAL_PEGS, Size, Strategy, Turn, Turns, turn_of
from cpmines.support.arguments import check_callback, check_type
from cpmines.support.words import listed

if TYPE_CHECKING:
    from cpmines.mastermind.cpsat import CodeFinder

_OPENING = "VVBBGGYYOORR"


class Contradiction(Error):
    """No code gives all of the replies.

    `turns` holds the indices, from 0, of some that cannot all be right, none of them spare.
    """

    def __init__(self, turns: tuple[int, ...]) -> None:
        super().__init__(turns)
        self.turns = turns

    def __str__(self) -> str:
        numbers = listed([str(index + 1) for index in self.turns])
        if len(self.turns) == 1:
            return f"no code gives reply {numbers}"
        return f"replies {numbers} contradict each other"


class Codebreaker:
    """Breaks codes of `pegs` pegs. Without `repeats`, no secret or guess has a colour twice.

    `colors` is a number, for that many of ROYGBVWKPC, or a letter or digit for each colour. Digits
    can be given in place of letters, and are answered in digits: from 0 with ten colours, and
    otherwise from 1. Raises `InputError` at once if the game is too large for the strategy.
    """

    def __init__(
        self,
        *,
        pegs: int = USUAL_PEGS,
        colors: int | str = USUAL_COLORS,
        strategy: str = "first",
        repeats: bool = True,
    ) -> None:
        self._notation = Notation.of(colors)
        self._size = Size(pegs, self._notation.colors, repeats)
        self._strategy_name = strategy
        reach.check_strategy(strategy, self._size)

    def suggest(self, turns: Iterable[tuple[str, int, int]] = ()) -> str:
        """The next guess after any turns, each (guess, exact, misplaced); or `Contradiction`."""
        played, notation = self._parse_turns(turns)
        if self._first_code(played) is None:
            raise Contradiction(self._conflict(played))
        return notation.spell(self._strategy(played))

    def codes_left(self, turns: Iterable[tuple[str, int, int]] = ()) -> int | None:
        """Exactly how many codes give every reply, or None if counting them would take long."""
        played, _ = self._parse_turns(turns)
        if self._size.codes <= reach.MAX_LISTED:
            return len(self._listing.secrets(played))
        # Many turns can defeat the counter even when few codes fit, and those are quickly found.
        count = count_codes(self._size, played)
        return self._finder.count_few(played) if count is None else count

    def solve(self, code: str, *, on_turn: Callable[[Turn], object] | None = None) -> list[Turn]:
        """The turns that break a code, the winning one last. `on_turn` sees each as it is made."""
        check_callback("on_turn", on_turn)
        secret = self._notation.parse(code)
        self._size.check_code(secret)
        notation = self._notation.used_in(code)
        turns: list[Turn] = []
        while not (turns and turns[-1].won):
            turns.append(turn_of(self._strategy(tuple(turns)), secret))
            if on_turn:
                on_turn(notation.spell_turn(turns[-1]))
        return list(map(notation.spell_turn, turns))

    def evaluate(
        self,
        *,
        sample: int | None = None,
        seed: int | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> Evaluation:
        """Play against every code, or a random `sample` of different ones.

        `progress` is called with the number of codes broken since its last call.
        """
        check_callback("progress", progress)
        size = self._size
        reach.check_evaluation(self._strategy_name, size, sample)
        secrets = size.all_codes() if sample is None else size.random_codes(sample, seed)
        return play_all(self._strategy, secrets, progress)

    def _parse_turns(self, turns: Iterable[tuple[str, int, int]]) -> tuple[Turns, Notation]:
        """The turns in the usual letters, and the notation of the last guess."""
        check_type(turns, Iterable, "a list of turns")
        played, notation = [], self._notation
        for turn in turns:
            try:
                guess, exact, misplaced = turn
            except (TypeError, ValueError):
                raise InputError(f"a turn is (guess, exact, misplaced), not {turn!r}") from None
            played.append(self._size.turn(self._notation.parse(guess), exact, misplaced))
            notation = self._notation.used_in(guess)
        return tuple(played), notation

    @cached_property
    def _strategy(self) -> Strategy:
        if self._strategy_name == "first":
            return self._first_strategy
        if self._strategy_name == "cpsat":
            return self._finder.any_code
        # The other strategies load Numba, which the default one should not wait for.
        if self._strategy_name == "optimal":
            from cpmines.mastermind.optimal import Optimal

            return Optimal(self._listing)
        from cpmines.mastermind.heuristics import Heuristic

        return Heuristic(self._listing, self._strategy_name)

    @cached_property
    def _listing(self) -> Listing:
        return Listing(self._size)

    @cached_property
    def _finder(self) -> "CodeFinder":
        from cpmines.mastermind.cpsat import CodeFinder  # It loads OR-Tools.

        return CodeFinder(self._size)

    def _first_strategy(self, turns: Turns) -> str:
        if not turns and self._size.repeats and set(_OPENING) <= set(self._size.letters):
            return _OPENING[: self._size.pegs]
        code = self._first_code(turns)
        assert code is not None
        return code

    def _first_code(self, turns: Turns) -> str | None:
        if self._strategy_name != "cpsat" and self._size.codes <= reach.MAX_LISTED:
            return self._listing.first_code(turns)
        return self._finder.first_code(turns)

    def _conflict(self, turns: Turns) -> tuple[int, ...]:
        """Drop each turn that the contradiction can do without."""
        needed = list(range(len(turns)))
        for index in range(len(turns)):
            others = [other for other in needed if other != index]
            if self._first_code(tuple(turns[other] for other in others)) is None:
                needed = others
        return tuple(needed)
