"""`cpmines mastermind`: play it, watch it solved, get help with it, or evaluate a strategy."""

import re
import time
from collections.abc import Callable
from typing import Any

import click

from cpmines.app import serialiser
from cpmines.cli import options, terminal
from cpmines.cli.json_lines import print_json
from cpmines.cli.mastermind.assist import Assistant
from cpmines.cli.mastermind.screen import Screen, ask, show_evaluation
from cpmines.cli.status import Status
from cpmines.errors import InputError
from cpmines.mastermind import STRATEGIES, Codebreaker, Turn, rules
from cpmines.mastermind.notation import Notation
from cpmines.mastermind.reach import check_strategy


@click.command(
    add_help_option=False,
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
)
@click.option("-p", "--play", "play", is_flag=True)
@click.option("-t", "--test", "solve", is_flag=True)
def _mode_flags() -> None:
    """Never run. It picks these flags out of a line, even from a bundle such as -vps5."""


class _Modes(click.Group):
    """Finds the subcommand anywhere among the options, named by a word, by a flag or by nothing."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        flags = _mode_flags.make_context(None, args, resilient_parsing=ctx.resilient_parsing)
        args = [*(mode for mode, given in flags.params.items() if given), *flags.args]
        modes = list(dict.fromkeys(arg for arg in args if arg in self.commands))
        if len(modes) > 1 and not ctx.resilient_parsing:
            ctx.fail(f"{modes[0]} and {modes[1]} do not go together")
        if modes:
            args = [*modes, *(arg for arg in args if arg not in modes)]
        elif not args and ctx.resilient_parsing:
            pass  # The shell is completing the subcommand's name.
        elif not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names):
            args = ["evaluate", *args]
        return super().parse_args(ctx, args)


class _Colors(click.ParamType[Notation]):
    """One or two digits are a number of colours. Anything else is their symbols."""

    name = "N|SYMBOLS"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Notation:
        text = str(value).strip()
        try:
            return Notation.of(int(text) if re.fullmatch("[0-9]{1,2}", text) else text)
        except InputError as error:
            self.fail(
                f"{error}; give a number, or symbols such as RGBYWK, 123456 or 0,1", param, ctx
            )


@click.group(cls=_Modes, epilog="Example: cpmines mastermind solve RYYB --strategy knuth")
def command() -> None:
    """Play Mastermind, watch it solved, or evaluate a strategy.

    A code is a row of pegs in the colours ROYGBV, or in the digits 1 to 6. A reply has an X for
    each peg of the right colour in the right place, and an O for each of a right colour in the
    wrong place. Bulls and Cows is --colors 0123456789 --no-repeats.

    -p is short for play, and -t for solve. With no command, it evaluates.
    """


def _game_options(function: Callable[..., Any]) -> Callable[..., Any]:
    pegs = click.option(
        "-s",
        "--pegs",
        "--size",
        "pegs",
        type=click.IntRange(rules.MIN_PEGS, rules.MAX_PEGS),
        metavar="N",
        help=f"The pegs in a code; {rules.USUAL_PEGS} unless a given code has more or fewer.",
    )
    colors = click.option(
        "--colors",
        type=_Colors(),
        default=rules.USUAL_COLORS,
        show_default=True,
        metavar=_Colors.name,
        help=f"The first N colours of {rules.COLORS}, or your own symbols: RGBYWK, 123456.",
    )
    no_repeats = click.option(
        "--no-repeats", is_flag=True, help="No code or guess has a colour twice."
    )
    strategy = click.option(
        "--strategy",
        type=click.Choice(STRATEGIES, case_sensitive=False),
        default="first",
        show_default=True,
        help="How the program chooses a guess.",
    )
    # The original program accepts this flag and ignores it too.
    verbose = click.option("-v", "--verbose", is_flag=True, hidden=True, expose_value=False)
    return pegs(colors(no_repeats(strategy(options.as_json(verbose(function))))))


def _new_game(
    pegs: int | None, colors: Notation, no_repeats: bool, strategy: str
) -> tuple[rules.Size, Codebreaker]:
    """The codebreaker works in the usual letters, and the screen translates."""
    size = rules.Size(pegs or rules.USUAL_PEGS, colors.colors, not no_repeats)
    breaker = Codebreaker(
        pegs=size.pegs, colors=size.colors, strategy=strategy, repeats=size.repeats
    )
    return size, breaker


@command.command(epilog="Example: cpmines mastermind play --pegs 5 --colors 8")
@_game_options
@options.seed
def play(
    pegs: int | None,
    colors: Notation,
    no_repeats: bool,
    strategy: str,
    as_json: bool,
    seed: int | None,
) -> Status:
    """Guess the program's code.

    Type ? for the guess that the strategy would make, and quit to give up.
    """
    size, breaker = _new_game(pegs, colors, no_repeats, strategy)
    (secret,) = size.random_codes(1, seed)
    screen = Screen(colors, as_json)
    turns: list[Turn] = []

    def parse_guess(line: str) -> str | None:
        if line == "?":
            terminal.note(f"Try {screen.spell(breaker.suggest(turns))}.")
            return None
        guess = screen.parse(line)
        size.check_code(guess)
        return guess

    rule = "repeats allowed" if size.repeats else "none repeated"
    terminal.note(f"Guess my code: {size.pegs} pegs in the colours {colors}, {rule}.")
    terminal.note("X: right colour, right place. O: right colour, wrong place.")
    terminal.note("Type ? for a hint, or quit to give up.")
    while guess := ask(f"Guess {len(turns) + 1}: ", parse_guess):
        turns.append(rules.turn_of(guess, secret))
        screen.show_turn(turns[-1])
        if turns[-1].won:
            break
    if not (guess or as_json):
        screen.say("The code was ", screen.pegs(secret), ".")
    fields = serialiser.mastermind_play(screen.spell_turns(turns), screen.spell(secret))
    screen.finish(fields, solved_in=len(turns) if guess else None)
    return Status.DONE


@command.command(epilog="Example: cpmines mastermind solve RYYB --strategy optimal")
@click.argument("code", nargs=-1, metavar="[CODE]")
@_game_options
def solve(
    code: tuple[str, ...],
    pegs: int | None,
    colors: Notation,
    no_repeats: bool,
    strategy: str,
    as_json: bool,
) -> Status:
    """Set a code and watch the program break it. Asks for CODE if it is not given."""
    screen = Screen(colors, as_json)

    def size_of(pegs: int) -> rules.Size:
        return rules.Size(pegs, colors.colors, not no_repeats)

    def parse_secret(text: str) -> str:
        secret = screen.parse(text)
        size_of(pegs or len(secret)).check_code(secret)
        return secret

    if pegs:
        check_strategy(strategy, size_of(pegs))  # Before the user has typed a code.
    secret = parse_secret(" ".join(code)) if code else ask("Enter code: ", parse_secret)
    turns = []
    if secret:
        _, breaker = _new_game(len(secret), colors, no_repeats, strategy)
        turns = breaker.solve(secret, on_turn=None if as_json else screen.show_turn)
    screen.finish(serialiser.mastermind_solve(screen.spell_turns(turns)), solved_in=len(turns))
    return Status.DONE


@command.command(epilog="Example: cpmines mastermind assist --strategy knuth")
@_game_options
def assist(
    pegs: int | None, colors: Notation, no_repeats: bool, strategy: str, as_json: bool
) -> Status:
    """Get guesses for a game on a real board, and type in the replies.

    It says how many codes are left. If the replies contradict each other, it says which ones and
    lets you correct them. For guesses in digits from the start, give --colors 123456.
    """
    size, breaker = _new_game(pegs, colors, no_repeats, strategy)
    return Assistant(size, breaker, Screen(colors, as_json)).run()


@command.command(epilog="Example: cpmines mastermind evaluate --strategy optimal")
@_game_options
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Play only N random codes.")
@options.seed
def evaluate(
    pegs: int | None,
    colors: Notation,
    no_repeats: bool,
    strategy: str,
    as_json: bool,
    sample: int | None,
    seed: int | None,
) -> Status:
    """Play a strategy against every code, and count its guesses."""
    size, breaker = _new_game(pegs, colors, no_repeats, strategy)
    start = time.perf_counter()
    with terminal.progress("Codes broken", min(sample or size.codes, size.codes)) as advance:
        evaluation = breaker.evaluate(sample=sample, seed=seed, progress=advance)
    seconds = time.perf_counter() - start
    if as_json:
        print_json(serialiser.mastermind_evaluate(evaluation, seconds))
    else:
        show_evaluation(evaluation, strategy, size, seconds)
    return Status.DONE
