"""Mastermind: the strategies against a plain-Python Knuth, and the largest games.

python -m benchmarks.mastermind [--slow]
"""

from collections import Counter, defaultdict
from itertools import product
from random import Random
from statistics import mean, median

import click

from benchmarks.child import in_fresh_process, peak_bytes
from benchmarks.report import duration, figure, print_table, timed
from cpmines.mastermind import STRATEGIES, Codebreaker, Evaluation

REPEATS = 5
LARGE_CODES = 30


def plain_knuth(pegs: int = 4, colors: int = 6) -> int:
    """The baseline, which does no needless work: it tabulates replies and shares games' starts."""
    codes = list(product(range(colors), repeat=pegs))
    tallies = [[code.count(color) for color in range(colors)] for code in codes]
    replies = [[0] * len(codes) for _ in codes]
    for a in range(len(codes)):
        for b in range(a + 1):
            exact = sum(x == y for x, y in zip(codes[a], codes[b], strict=True))
            shared = sum(map(min, tallies[a], tallies[b]))
            replies[a][b] = replies[b][a] = exact * pegs + shared

    def total(secrets: list[int]) -> int:
        if len(secrets) <= 2:
            return 2 * len(secrets) - 1

        def largest_part(guess: int) -> int:
            return max(Counter(map(replies[guess].__getitem__, secrets)).values())

        guess = min([*secrets, *range(len(codes))], key=largest_part)
        parts = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                parts[replies[guess][secret]].append(secret)
        return len(secrets) + sum(map(total, parts.values()))

    return total(list(range(len(codes))))


def evaluate(strategy: str, pegs: int, colors: int, repeats: bool = True) -> Evaluation:
    """From nothing: a new codebreaker has no tables and remembers no search."""
    return Codebreaker(pegs=pegs, colors=colors, strategy=strategy, repeats=repeats).evaluate()


def compare_strategies() -> None:
    total, baseline = timed(plain_knuth)
    rows: list[tuple[object, ...]] = [("plain-Python Knuth", total, "", duration(baseline), "1x")]
    for strategy in STRATEGIES:
        evaluate(strategy, 3, 4)  # Imports and compiles.
        runs = [
            timed(evaluate, strategy, 4, 6) for _ in range(1 if strategy == "cpsat" else REPEATS)
        ]
        result, seconds = runs[0][0], median(seconds for _, seconds in runs)
        speed = f"{figure(baseline / seconds)}x"
        rows.append((f"`{strategy}`", result.total_guesses, result.worst, duration(seconds), speed))
    print_table(
        "Mastermind, all 1,296 codes of 4 pegs and 6 colours; tables and search included.",
        ["strategy", "total guesses", "worst", "CPU time", "speed"],
        rows,
    )


def time_optimal(sizes: list[tuple[int, int]]) -> None:
    rows = []
    for pegs, colors in sizes:
        result, seconds = timed(evaluate, "optimal", pegs, colors)
        rows.append((f"{pegs}x{colors}", result.codes, result.total_guesses, duration(seconds)))
    print_table(
        "Mastermind, the optimal strategy found and played against every code.",
        ["pegs x colours", "codes", "total guesses", "CPU time"],
        rows,
    )


def play_bulls_and_cows(strategies: list[str]) -> None:
    rows = []
    for strategy in strategies:
        result, seconds = timed(evaluate, strategy, 4, 10, False)
        rows.append((f"`{strategy}`", result.total_guesses, result.worst, duration(seconds)))
    print_table(
        "Bulls and Cows, all 5,040 codes of 4 different digits.",
        ["strategy", "total guesses", "worst", "CPU time"],
        rows,
    )


def break_large_codes(strategy: str) -> tuple[object, ...]:
    breaker = Codebreaker(pegs=12, colors=10, strategy=strategy)
    breaker.solve("R" * 12)  # Imports.
    codes = ["".join(Random(seed).choices("ROYGBVWKPC", k=12)) for seed in range(LARGE_CODES)]
    games, seconds = zip(*(timed(breaker.solve, code) for code in codes), strict=True)
    times = duration(median(seconds)), duration(max(seconds))
    return f"`{strategy}`", figure(mean(map(len, games))), *times, f"{peak_bytes() / 1e6:.0f} MB"


def time_large_codes() -> None:
    # A process each, so that the peak of memory is the strategy's own.
    rows = [in_fresh_process(break_large_codes, strategy) for strategy in ("first", "cpsat")]
    print_table(
        f"Mastermind, {LARGE_CODES} random codes of 12 pegs and 10 colours.",
        ["strategy", "mean guesses", "median game", "slowest game", "peak memory"],
        rows,
    )


@click.command(help=__doc__)
@click.option("--slow", is_flag=True, help="Add the longest optimal searches.")
def main(slow: bool) -> None:
    time_large_codes()
    compare_strategies()
    time_optimal([(3, 7), (4, 5), (5, 4), (5, 5), *([(4, 7), (6, 4), (4, 8)] if slow else [])])
    play_bulls_and_cows([name for name in STRATEGIES if slow or name != "optimal"])


if __name__ == "__main__":
    main()
