"""The games that each strategy can play in reasonable time, and the refusal of the rest."""

from cpmines.errors import InputError
from cpmines.mastermind.rules import Size, is_between
from cpmines.support.arguments import check_choice
from cpmines.support.messages import Keyword, Message, joined

STRATEGIES = ("first", "knuth", "parts", "entropy", "optimal", "cpsat")

MAX_LISTED = 300_000
_MAX_SAMPLE = 100_000
# The optimal search grows with more than the number of codes: the most colours, by pegs.
_OPTIMAL_COLORS = {2: 10, 3: 10, 4: 8, 5: 5, 6: 4, 7: 3}
_OPTIMAL_COLORS_WITHOUT_REPEATS = {2: 10, 3: 10, 4: 10, 5: 7, 6: 6}
_MAX_EVALUATED = {"first": MAX_LISTED, "cpsat": 10_000}
_MAX_EVALUATED_OTHERWISE = 50_000


def check_strategy(strategy: str, size: Size) -> None:
    check_choice("strategy", strategy, STRATEGIES)
    if _plays(strategy, size):
        return
    if strategy == "optimal":
        sizes = ", ".join(f"{pegs}x{colors}" for pegs, colors in _optimal_colors(size).items())
        limit = f"{sizes} (pegs x colours)"
    else:
        limit = f"{MAX_LISTED:,} codes"
    able = tuple(other for other in STRATEGIES if _plays(other, size))
    cause = f"{size} make {size.codes:,} codes, and {strategy} goes up to {limit}"
    raise InputError(Message(cause, "; use ", Keyword("strategy", able)))


def check_evaluation(strategy: str, size: Size, sample: int | None) -> None:
    if sample is not None and not is_between(sample, 1, _MAX_SAMPLE):
        raise InputError(f"a sample has 1 to {_MAX_SAMPLE:,} codes, not {sample!r}")
    if sample is None and not _evaluates(strategy, size):
        remedies = [Keyword("sample", ...)]
        if able := tuple(other for other in STRATEGIES if _evaluates(other, size)):
            remedies.append(Keyword("strategy", able))
        cause = f"{size} make {size.codes:,} codes, too many to play them all with {strategy}"
        raise InputError(Message(cause, "; use ", joined(", or ", remedies)))


def _plays(strategy: str, size: Size) -> bool:
    if strategy == "optimal":
        return size.colors <= _optimal_colors(size).get(size.pegs, 0)
    return strategy in ("first", "cpsat") or size.codes <= MAX_LISTED


def _optimal_colors(size: Size) -> dict[int, int]:
    return _OPTIMAL_COLORS if size.repeats else _OPTIMAL_COLORS_WITHOUT_REPEATS


def _evaluates(strategy: str, size: Size) -> bool:
    most = _MAX_EVALUATED.get(strategy, _MAX_EVALUATED_OTHERWISE)
    return _plays(strategy, size) and size.codes <= most
