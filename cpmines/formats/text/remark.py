"""The line that names the open edges of a fragment, such as `Open edges: top, left`."""

import re
from collections.abc import Sequence

from cpmines.edges import EDGES, NO_EDGES, Edges, edges_of, in_order
from cpmines.errors import InputError
from cpmines.formats.text.lines import Line

# With no colon it may be a title, such as "Open edges are hard", unless an edge follows.
_START = re.compile(
    rf"\W*+open[\s_-]*+edges?(?:[\s*]*+[:=]|(?=[\s,;]++(?:all|none|{'|'.join(EDGES)})\b))", re.I
)


def write(edges: Edges) -> str:
    """It goes after the rows, where other programs skip it. A whole board has none."""
    return f"Open edges: {', '.join(in_order(edges))}\n" if edges else ""


def read(lines: Sequence[Line]) -> tuple[Edges, set[int]]:
    """The edges that remarks name, and the numbers of their lines."""
    edges, numbers = NO_EDGES, set()
    for line in lines:
        if start := _START.match(line.text):
            words = re.findall(r"\w+", line.text[start.end() :].lower())
            try:
                edges |= edges_of(",".join(word for word in words if word != "and"))
            except InputError as error:
                raise line.part(start.end()).trimmed().error(error.cause) from None
            numbers.add(line.number)
    return edges, numbers
