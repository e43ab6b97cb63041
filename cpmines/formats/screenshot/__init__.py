"""A screenshot of a game, or of a part of one.

`pitch` proposes grids, `alignment` moves one onto the cells, `field` tells the board from what is
around it, and `glyphs` reads each cell. What they see is only likely, so `reading.screenshot` then
proof-reads it with the solver, and reads the `counter`.
"""

import re

from cpmines.formats.document import Document, Reading

# The last two kinds, HEIF and TIFF, are known only so that they can be refused by name.
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|\0\0\0.ftyp|II\*\0..\0\0|MM\0\*\0",
    re.DOTALL,
)


def recognises(document: Document) -> bool:
    return isinstance(document.data, bytes) and bool(_SIGNATURE.match(document.data))


def read(document: Document) -> list[Reading]:
    """One for each grid in the picture."""
    from cpmines.formats.screenshot.sighting import readings  # Loads Pillow.

    return readings(document)
