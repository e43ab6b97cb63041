"""What `compare` found: a table for each board, and a line for them all."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import RenderableType, group
from rich.table import Column, Table
from rich.text import Text

from cpmines.app.summary import layouts_text
from cpmines.engines.comparison import Comparison
from cpmines.engines.runs import Run
from cpmines.support.words import counted_noun, listed


@group()
def draw_comparison(comparison: Comparison, spaced: bool) -> Iterator[RenderableType]:
    frontier = counted_noun(comparison.frontier, "cell")
    yield Text(f"{comparison.name}: {comparison.size}, a frontier of {frontier}", "bold")
    yield _table(comparison.runs)
    for sentence in comparison.disagreements:
        yield Text(f"{sentence}.", "bold red")
    if comparison.agree:
        yield Text(f"{listed(comparison.finished)} agree.")
    elif comparison.agree is None:
        yield Text("Nothing was checked, since fewer than two engines finished.")
    if spaced:
        yield Text()


def tally(comparisons: Sequence[Comparison], files: int) -> str:
    verdicts = Counter(comparison.agree for comparison in comparisons)
    counts = {
        "agreed": verdicts[True],
        "DISAGREED": verdicts[False],
        "unchecked": verdicts[None],
        "failed": files - len(comparisons),
    }
    parts = [f"{count:,} {word}" for word, count in counts.items() if count]
    return f"{counted_noun(files, 'file')}: {', '.join(parts)}."


def _table(runs: Sequence[Run]) -> Table:
    # Rich would cut a long cell with an ellipsis that is not ASCII.
    table = Table(
        Column("engine", overflow="fold"),
        Column("seconds", justify="right", overflow="fold"),
        Column("nodes", justify="right", overflow="fold"),
        Column("answer", overflow="fold"),
        box=None,
        pad_edge=False,
    )
    for run in runs:
        seconds = "-" if run.seconds is None else f"{run.seconds:.5f}"
        nodes = "-" if run.nodes is None else f"{run.nodes:,}"
        table.add_row(run.engine, seconds, nodes, Text(_answer(run)))
    return table


def _answer(run: Run) -> str:
    if run.log10_solutions is not None:
        return layouts_text(run.solutions, run.log10_solutions)
    return run.limit or run.refusal or "inconsistent"
