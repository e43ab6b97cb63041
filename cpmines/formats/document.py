"""What every reader is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from cpmines.board import Cell, Grid
from cpmines.edges import NO_EDGES, Edges
from cpmines.errors import InputError
from cpmines.formats import source
from cpmines.formats.text.lines import FENCE, Line, plain, quoted, split_lines
from cpmines.support.messages import Keyword, Message

if TYPE_CHECKING:
    from cpmines.formats.screenshot.sighting import Sighting

SECOND_BOARD = "a second board starts here: give one board at a time"
READ_AS_GRID = Message("give ", Keyword("format", "grid"))
NO_BOARD_SEEN = Message(
    "no board was found in the picture; if it has one, say where with ",
    Keyword("crop", ...),
    " and how many cells with ",
    Keyword("grid", ...),
)
WRITE_AS_MINE = Keyword("format", "mine", function="format_board")


class Note(NamedTuple):
    """Something that the user should know about how the input was read."""

    kind: Literal["skipped", "count", "choice", "symbols", "edges", "unused"]
    text: str
    """A `Message` if it names a keyword."""
    line: int | None = None


class Choice(NamedTuple):
    """How some part of a text was taken, and what the user can do to say so."""

    what: str
    how: str
    preference: int = 0
    """Breaks a tie: of several readings that fit, the one whose choices sum highest is used."""

    @property
    def text(self) -> Message:
        return Message(f"{self.what} (", self.how, ")")


class Reading(NamedTuple):
    """One way to read a document."""

    grid: Grid
    total: int | None = None
    """Not yet checked, since the user may override it."""
    total_line: Line | None = None
    notes: tuple[Note, ...] = ()
    choices: tuple[Choice, ...] = ()
    preference: int = 0
    symbols: str = ""
    """What the symbols were taken to mean, as the `symbols` keyword would say it."""
    is_guess: bool = False
    """Whether those meanings come neither from a known convention nor from the user."""
    oddities: int = 0
    """The evidence against it, mostly numbers with too many flags or too few covered cells."""
    is_layout: bool = False
    """Whether the input held the hidden mines, so that a first click could open it."""
    puzzle_cell: InputError | None = None
    """The error for a reader that takes only boards, if there is a cell such as a hole."""
    open_edges: Edges = NO_EDGES
    """The edges that the input itself leaves open."""
    sighting: "Sighting | None" = None
    """What was seen of it, if the document is a picture."""


@dataclass(frozen=True)
class Document:
    """The input, and what the user said about it."""

    data: bytes | str
    format: str | None = None
    first_click: Cell | None = None
    symbols: Mapping[str, int] = field(default_factory=dict)
    open_edges: Edges | None = None
    crop: tuple[int, ...] | None = None
    """Where the board is in a picture: x, y, width and height."""
    shape: tuple[int, int] | None = None
    """The rows and the columns of the board in a picture."""

    @cached_property
    def text(self) -> str:
        return plain(source.decode(self.data))

    @cached_property
    def all_lines(self) -> list[Line]:
        return split_lines(self.text)

    @cached_property
    def lines(self) -> list[Line]:
        """All that are neither blank nor a Markdown fence, trimmed."""
        trimmed = (line.trimmed() for line in self.all_lines)
        return [line for line in trimmed if line.text and line.text != FENCE]

    def only_line(self, test: Callable[[str], object], wanted: str) -> Line:
        """The one line that passes the test."""
        found = [line for line in self.lines if test(line.text)]
        if not found:
            raise InputError(f"expected {wanted}")
        if len(found) > 1:
            raise found[1].error(SECOND_BOARD)
        return found[0]

    def skipping_all_but(self, used: Iterable[Line]) -> tuple[Note, ...]:
        numbers = {line.number for line in used}
        return skipping_around(
            [line for line in self.lines if line.number not in numbers], min(numbers)
        )


def skipping_around(lines: Sequence[Line], first_used: int) -> tuple[Note, ...]:
    """Notes on the title above that line, and on the text below it."""
    title = skipping((line for line in lines if line.number <= first_used), "the title")
    return title + skipping(line for line in lines if line.number > first_used)


def skipping(lines: Iterable[Line], what: str = "the text") -> tuple[Note, ...]:
    """A note on lines that play no part in the board, if there are any."""
    if not (skipped := sorted(line for line in lines if line.content)):
        return ()
    first, more = skipped[0], f" and {len(skipped) - 1} more" if len(skipped) > 1 else ""
    text = f"skipped {what} on line {first.number}{more}: {quoted(first.content)}"
    return (Note("skipped", text, first.number),)
