"""Errors and notes that tell the user what to set, without knowing how the user sets it.

A remedy is `format="grid"` to a program and an option to the command line. So a message keeps the
keywords that it names as data. It reads as Python, and a front end may spell it in its own way.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import EllipsisType

from cpmines.support.words import listed


@dataclass(frozen=True)
class Keyword:
    """A keyword argument that a message names."""

    name: str
    value: str | bool | tuple[str, ...] | EllipsisType | None = None
    """A value, several to choose from, `...` for one of the user's own, or None for no mention."""
    function: str | None = None
    """The function that takes it, where the keyword alone would be ambiguous."""

    def spelt_value(self, quote: Callable[[str], str], placeholder: str) -> str:
        if isinstance(self.value, tuple):
            return listed([quote(each) for each in self.value], "or")
        if isinstance(self.value, bool):
            return str(self.value)
        return quote(self.value) if isinstance(self.value, str) else placeholder

    def __str__(self) -> str:
        value = self.spelt_value(lambda text: json.dumps(text, ensure_ascii=False), "...")
        argument = self.name if self.value is None else f"{self.name}={value}"
        return f"call {self.function} with {argument}" if self.function else argument


class Message(str):
    """Its parts, run together. Nest it in another `Message`: an f-string would lose the parts."""

    parts: tuple[str | Keyword, ...]

    def __new__(cls, *parts: str | Keyword) -> "Message":
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message


def joined(separator: str, parts: Iterable[str | Keyword]) -> Message:
    """`str.join` for messages."""
    return Message(*[each for part in parts for each in (separator, part)][1:])


def spelt(text: str | Keyword, spell: Callable[[Keyword], str]) -> str:
    """Any text, with each keyword in it as `spell` writes it."""
    if isinstance(text, Message):
        return "".join(spelt(part, spell) for part in text.parts)
    return spell(text) if isinstance(text, Keyword) else text
