"""Comparisons as CSV, with a row for each file and engine."""

import csv
import io
from collections.abc import Iterable

from cpmines.engines.comparison import Comparison

_OF_A_BOARD = ("rows", "cols", "total_mines", "frontier", "agree")
_OF_A_RUN = (
    "engine",
    "complete",
    "seconds",
    "nodes",
    "consistent",
    "log10_solutions",
    "limit",
    "refusal",
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def comparisons_as_csv(comparisons: Iterable[Comparison]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["file", *_OF_A_BOARD, *_OF_A_RUN])
    for comparison in comparisons:
        board = [_as_text(comparison.name), *(getattr(comparison, name) for name in _OF_A_BOARD)]
        for run in comparison.runs:
            writer.writerow([*board, *(getattr(run, name) for name in _OF_A_RUN)])
    return text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run a name such as `=1+1.mine`, unless an apostrophe comes first."""
    return f"'{name}" if name.lstrip().startswith(_FORMULA_STARTS) else name
