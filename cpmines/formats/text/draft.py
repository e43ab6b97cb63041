"""A grid with some of its decoration taken off."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cpmines.formats.document import Choice, Note
from cpmines.formats.text.counts import Count
from cpmines.formats.text.lines import Line


@dataclass(frozen=True)
class Draft:
    """The lines that are left, and what the lines taken off have said."""

    lines: Sequence[Line]
    header: Sequence[Line] = ()
    size: tuple[int, int] | None = None
    """The rows and columns that the header gives, in either order."""
    count: Count | None = None
    is_mine_file: bool = False
    is_fragment: bool = False
    labelled_width: int | None = None
    has_doubtful_labels: bool = False
    choices: tuple[Choice, ...] = ()
    notes: tuple[Note, ...] = ()

    @cached_property
    def rows(self) -> list[Line]:
        """The lines that are not blank."""
        return [line for line in self.lines if line.content]

    def choosing(self, choice: Choice, lines: Sequence[Line] | None = None) -> "Draft":
        """The draft after one of several ways to go on, with the lines that this way leaves."""
        lines = self.lines if lines is None else lines
        return replace(self, lines=lines, choices=(*self.choices, choice))
