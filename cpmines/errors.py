"""The errors that cpmines raises on purpose."""

from contextlib import ContextDecorator
from enum import Enum, auto


class Error(Exception):
    """The base of every cpmines error. Its text is a message fit for a user."""


class InputError(Error, ValueError):
    """The input cannot be used; the message says where and why."""

    def __init__(
        self,
        cause: str,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line  # Lines and columns count from 1, as editors do.
        self.column = column

    def __str__(self) -> str:
        place = (
            self.source,
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
        )
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause


class DoubtfulPicture(InputError):
    """A board was found in a picture, but some of its cells could not be read for sure."""

    text = ""
    """What was read, as a .mine file to correct."""
    cells: tuple[tuple[int, int], ...] = ()

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.text}".rstrip()


class InconsistentBoard(Error):
    """No layout of mines fits the board."""

    def __init__(self, message: str = "no layout of mines fits this board") -> None:
        super().__init__(message)


class Cause(Enum):
    """The kind of limit that ended some work."""

    TIME = auto()
    MEMORY = auto()
    SIZE = auto()
    """The input is larger than a method takes, whatever the budget."""
    CANCELLED = auto()


class Limit(str):
    """Which limit ended some work, in words for a user, with its `cause` for a program."""

    cause: Cause

    def error(self) -> "LimitReached":
        """What to raise where a partial answer is of no use."""
        return LimitReached(self, self.cause)


class LimitReached(Error):
    """A limit on time or memory ended the work before there was an answer."""

    def __init__(self, message: str, cause: Cause = Cause.SIZE) -> None:
        super().__init__(message)
        self.cause = cause

    @property
    def limit(self) -> Limit:
        """What a partial answer keeps of this error."""
        limit = Limit(self)
        limit.cause = self.cause
        return limit


class memory_as_limit(ContextDecorator):
    """Memory that the system refuses is a limit like any other. This serves as a decorator too.

    It is a class, since `contextmanager` would slow the quickest solves by about 5%.
    """

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, MemoryError):
            raise LimitReached("the machine ran out of memory", Cause.MEMORY) from None
