"""What a user may say about an input, and the checks that need no input."""

import re
from collections.abc import Sequence, Sized
from typing import TypedDict

from cpmines.board import FLAG_MODES, MAX_CELLS, Cell
from cpmines.edges import EdgeChoice, edges_of
from cpmines.errors import InputError
from cpmines.support.arguments import check_choice, check_type, whole_number
from cpmines.support.messages import Keyword, Message


class ReadOptions(TypedDict, total=False):
    """The keywords of every function that reads a board or a puzzle."""

    format: str | None
    """The name of a format, such as "grid"; detected if None."""
    total_mines: int | None
    """The total, in place of the input's own."""
    mines_left: int | None
    """The same, as a game's counter shows it: the total less the flags."""
    mine_count: bool
    """False to read the board with no total."""
    open_edges: EdgeChoice | None
    """The edges beyond which the board goes on; if None, those that the input leaves open."""
    flags: str
    """Whether to "check" flags against the numbers, to "trust" them or to "ignore" them."""
    first_click: Cell | None
    """The cell to open where the input holds a layout."""
    symbols: str | None
    """What symbols mean, as in ".=zero,x=covered"."""
    crop: str | Sequence[int] | None
    """Where the board is in a picture: x, y, width and height in pixels, or "X,Y,W,H"."""
    grid: str | Sequence[int] | None
    """How many cells the board in a picture has: its width and its height, or "WxH"."""


def check_options(options: ReadOptions) -> None:
    if unknown := options.keys() - ReadOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    check_choice("flags", options.get("flags", "check"), FLAG_MODES)
    check_type(options.get("symbols"), str | None, 'symbols as a str, such as ".=zero,x=covered"')
    crop_of(options)
    shape_of(options)
    if (left := options.get("mines_left")) is not None:
        whole_number("the mines left", left, -MAX_CELLS, MAX_CELLS)
        if options.get("total_mines") is not None:
            raise _either(Keyword("total_mines"), Keyword("mines_left"))
    count, edges = given_count(options), options.get("open_edges")
    if count and not options.get("mine_count", True):
        raise _either(count, Keyword("mine_count", False))
    if edges is not None and edges_of(edges) and count:
        cause = "no total applies to a fragment, since mines may lie beyond its open edges: "
        raise _either(count, Keyword("open_edges"), cause)


def crop_of(options: ReadOptions) -> tuple[int, ...] | None:
    least = {"x": 0, "y": 0, "width": 1, "height": 1}
    return _numbers(Keyword("crop"), options.get("crop"), least, "X,Y,W,H, such as 40,120,480,256")


def shape_of(options: ReadOptions) -> tuple[int, int] | None:
    """The rows and the columns that `grid` gives."""
    size = _numbers(
        Keyword("grid"), options.get("grid"), {"width": 1, "height": 1}, "WxH, such as 30x16"
    )
    return (size[1], size[0]) if size else None


def _numbers(
    keyword: Keyword, given: str | Sequence[int] | None, least: dict[str, int], form: str
) -> tuple[int, ...] | None:
    """Those that a keyword gives, as a text or one by one. `least` names each, with its minimum."""
    if given is None:
        return None
    name = keyword.name
    if isinstance(given, str):
        words = re.split(r"[\s,xX*\u00d7]+", given.strip())
        given = list(map(int, words)) if all(re.fullmatch(r"-?\d{1,9}", w) for w in words) else []
    check_type(given, Sized, f"the {name} as a str or as {len(least)} numbers")
    if len(given) != len(least):
        raise InputError(Message("give ", keyword, f" as {form}"))
    parts = zip(least.items(), given, strict=True)
    return tuple(whole_number(f"the {name}'s {part}", value, low) for (part, low), value in parts)


def given_count(options: ReadOptions) -> Keyword | None:
    """The keyword by which the user gave a count of mines."""
    if options.get("total_mines") is not None:
        return Keyword("total_mines")
    return None if options.get("mines_left") is None else Keyword("mines_left")


def _either(one: Keyword, other: Keyword, cause: str = "") -> InputError:
    return InputError(Message(cause, "give either ", one, " or ", other))
