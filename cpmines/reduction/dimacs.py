"""Reading DIMACS CNF. The text is searched whole, not line by line, so a large file is quick."""

import gzip
import io
import logging
import os
import re
import zlib
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.errors import InputError
from cpmines.formats.source import decode, error_at, name_of, naming, read_bytes
from cpmines.reduction.formula import Formula
from cpmines.support.arguments import check_path, check_type
from cpmines.support.words import counted_noun

# Both are well past the largest formula whose grid is within the board size limit.
MAX_BYTES = 20_000_000
MAX_CLAUSES = 1_000_000

_GZIP_MARK = b"\x1f\x8b"
_EXPECTED = "a header such as 'p cnf 3 2' (variables, then clauses)"
_UNCLOSED = "The last clause has no closing 0: check that the file is whole."
_COMMENT = re.compile(r"^[ \t]*+c.*", re.MULTILINE)
_PROJECTION = re.compile(r"^[ \t]*+c[ \t]++(?:p[ \t]++show|ind)[ \t]++\d", re.MULTILINE)
_SATLIB_END = re.compile(r"^[ \t]*+%", re.MULTILINE)
_HEADER = re.compile(r"p[ \t]+cnf[ \t]+(\d{1,18})[ \t]+(\d{1,18})[ \t]*$", re.MULTILINE | re.ASCII)
_WORD = re.compile(r"\S+", re.ASCII)
_LITERALS = re.compile(r"(?:\s*+(?!-0+\b)[-+]?\d{1,18}+(?!\S))*+\s*+", re.ASCII)

_log = logging.getLogger(__name__)


class LoadedFormula(NamedTuple):
    """A formula, and what its reader should be told."""

    formula: Formula
    messages: tuple[str, ...]


def read_formula(path: str | os.PathLike[str]) -> Formula:
    """The formula in a DIMACS CNF file, gzipped or not; `-` is standard input."""
    check_path(path, "parse_formula(text) reads a text or bytes")
    return _logged(load_file(path))


def parse_formula(text: str | bytes) -> Formula:
    """The formula in DIMACS CNF text."""
    check_type(text, str | bytes, "a str or bytes", "read_formula(path) reads a file")
    return _logged(_load(text))


def load_file(path: str | os.PathLike[str]) -> LoadedFormula:
    """`read_formula` for a front end, which shows the notes itself. Nothing is logged."""
    with naming(name_of(path)):
        return _load(read_bytes(path))


def _logged(loaded: LoadedFormula) -> Formula:
    for message in loaded.messages:
        _log.info("%s", message)
    return loaded.formula


def _load(text: str | bytes) -> LoadedFormula:
    if isinstance(text, bytes) and text.startswith(_GZIP_MARK):
        text = _unzipped(text)
    if len(text) > MAX_BYTES:
        raise InputError(f"it is past the limit of {MAX_BYTES // 10**6} MB for a formula")
    text = decode(text)
    projected = bool(_PROJECTION.search(text))
    text = _COMMENT.sub("", text)
    if end := _SATLIB_END.search(text):
        text = text[: end.start()]

    header = _find_header(text)
    variables, declared = int(header[1]), int(header[2])
    numbers = _read_numbers(text, header.end(), variables)
    ends = np.flatnonzero(numbers == 0)
    if unclosed := bool(numbers[-1:].any()):
        ends = np.append(ends, len(numbers))
    if len(ends) != declared:
        clauses = counted_noun(declared, "clause")
        cause = f"the header declares {clauses}, but the file holds {len(ends):,}"
        raise error_at(cause + unclosed * ", the last without its closing 0", text, header.start(2))
    if declared > MAX_CLAUSES:
        cause = f"{declared:,} clauses are past the limit of {MAX_CLAUSES:,}: no grid would fit"
        raise error_at(cause, text, header.start(2))
    literals = numbers.tolist()
    read = (literals[a + 1 : b] for a, b in pairwise([-1, *ends.tolist()]))
    formula = Formula(variables, read, projected=projected)
    return LoadedFormula(formula, (_UNCLOSED,) if unclosed else ())


def _unzipped(data: bytes) -> bytes:
    """At most one byte more than the limit, however much the data would swell to."""
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("this gzip file is damaged or cut short") from None


def _find_header(text: str) -> re.Match[str]:
    first = _WORD.search(text)
    if not first:
        raise InputError(f"it holds no formula: expected {_EXPECTED}")
    header = _HEADER.match(text, first.start())
    if not header:
        line = text[first.start() : first.start() + 40].partition("\n")[0]
        raise error_at(f"expected {_EXPECTED}, not {line!r}", text, first.start())
    return header


def _read_numbers(text: str, start: int, variables: int) -> NDArray[np.int64]:
    valid = _LITERALS.match(text, start)
    assert valid  # The pattern matches an empty text too.
    if word := _WORD.match(text, valid.end()):
        if word[0] == "p":
            raise error_at("a second header: a file holds one formula", text, word.start())
        cause = f"expected a literal, such as 3 or -3, or a closing 0, not {word[0][:40]!r}"
        raise error_at(cause, text, word.start())

    numbers = np.fromstring(valid[0].strip(), np.int64, sep=" ")
    if (undeclared := np.abs(numbers) > variables).any():
        word = next(islice(_WORD.finditer(text, start), int(undeclared.argmax()), None))
        cause = f"literal {word[0]} is past the {variables:,} variables that the header declares"
        raise error_at(cause, text, word.start())
    return numbers
