"""The dialogue of `cpmines mastermind assist`."""

from cpmines.app import serialiser
from cpmines.cli import terminal
from cpmines.cli.mastermind.replies import parse_line
from cpmines.cli.mastermind.screen import Screen, ask
from cpmines.cli.status import Status
from cpmines.errors import InputError
from cpmines.mastermind import Codebreaker, Contradiction, Turn
from cpmines.mastermind.rules import Size
from cpmines.support.words import counted_noun

_HELP = """\
Type each reply as an X for each exact peg and an O for each misplaced one
(XOO), as two counts (1 2), in words (1 black 2 white, 1 bull 2 cows), or as -
for none. If you played another guess, type it before the reply. fix N REPLY
corrects reply N, undo takes back the last turn, and quit ends."""
_FIX = "type fix N REPLY to correct a reply, or undo to take back a turn"


class Assistant:
    def __init__(self, size: Size, breaker: Codebreaker, screen: Screen) -> None:
        self._size = size
        self._breaker = breaker
        self._screen = screen
        self._turns: list[Turn] = []
        self._guess: str | None = None  # None while the replies contradict each other.

    def run(self) -> Status:
        self._help()
        while True:
            conflict = self._think()
            solved = not conflict and any(turn.won for turn in self._turns[-1:])
            left = 0 if conflict else 1 if solved else self._breaker.codes_left(self._turns)
            if solved:
                break
            if self._guess:
                self._screen.say(_codes_left(left))
                self._screen.say(f"Guess {len(self._turns) + 1}: ", self._screen.pegs(self._guess))
            if not ask("Correction: " if conflict else "Reply: ", self._obey):
                break
        next_guess = self._screen.spell(self._guess) if self._guess and not solved else None
        turns = self._screen.spell_turns(self._turns)
        fields = serialiser.mastermind_assist(turns, conflict, left, next_guess)
        self._screen.finish(fields, solved_in=len(turns) if solved else None)
        return Status.NO if conflict else Status.DONE

    def _help(self) -> None:
        for line in f"{self._size}: {self._screen.notation}.\n{_HELP}".splitlines():
            terminal.note(line)

    def _think(self) -> tuple[int, ...]:
        """Choose the next guess, or else show and return the turns that contradict each other."""
        try:
            self._guess = self._breaker.suggest(self._turns)
        except Contradiction as contradiction:
            self._guess = None
            self._screen.say(f"{str(contradiction).capitalize()}:")
            for index in contradiction.turns:
                self._screen.say(f"{index + 1:3}  ", self._screen.row(self._turns[index]))
            terminal.note(f"To go on, {_FIX}.")
            return contradiction.turns
        return ()

    def _obey(self, line: str) -> bool | None:
        """Act on a line: True if it changed the turns, or None to be asked again."""
        word, *rest = line.split()
        word = word.lower()
        if word in ("?", "help") and not rest:
            self._help()
            return None
        if word == "undo" and not rest:
            if not self._turns:
                raise InputError("there is no turn to take back")
            self._turns.pop()
        elif word == "fix":
            index = self._parse_index(rest)
            self._turns[index] = self._parse_turn(self._turns[index].guess, " ".join(rest[1:]))
            self._screen.show_turn(self._turns[index])
        elif self._guess:
            self._turns.append(self._parse_turn(self._guess, line))
            self._screen.show_turn(self._turns[-1])
        else:
            raise InputError(_FIX)
        return True

    def _parse_index(self, words: list[str]) -> int:
        if len(words) < 2:
            raise InputError("fix takes the number of a turn and its reply, as in fix 2 XO")
        if words[0] not in map(str, range(1, len(self._turns) + 1)):
            raise InputError(f"there is no turn {words[0]}")
        return int(words[0]) - 1

    def _parse_turn(self, guess: str, line: str) -> Turn:
        """A reply to the guess, or another guess and then the reply to that."""
        typed, reply = parse_line(line, self._size.pegs)
        turn = self._size.turn(self._screen.parse(typed) if typed else guess, *reply)
        if not self._size.allows(turn.guess):
            terminal.note(
                "That guess repeats a colour. Its reply counts; if it is a slip, undo it."
            )
        return turn


def _codes_left(count: int | None) -> str:
    if count is None:
        return "The number of codes left is unknown: they are too many to count quickly."
    return f"{counted_noun(count, 'code')} left."
