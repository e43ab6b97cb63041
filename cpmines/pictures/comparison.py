"""The plot of each engine's time and nodes.

A few boards are shown by name. More are placed by the size of their frontier. If every size and
total has several boards, as in a study, a line joins their medians.
"""

import math
import warnings
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, StrMethodFormatter

from cpmines.engines.comparison import Comparison
from cpmines.engines.runs import Run
from cpmines.errors import Cause
from cpmines.pictures.figures import new_figure, save_figure

_MOST_NAMED = 8
_LONGEST_NAME = 28
_WIDEST_LINEAR = 5  # The ratio of the largest frontier to the median one.
_LABEL_WIDTH = 0.11  # Of a size such as 10x10/20, as a share of the axis.
# The colours are those of Okabe and Ito, which colour-blind readers can tell apart.
_LOOKS = {
    "dfs": ("#d55e00", "^", "dfs: depth-first search"),
    "plain": ("#cc79a7", "o", "plain: textbook CP-SAT model"),
    "cpsat": ("#0072b2", "s", "cpsat: CP-SAT on pieces, joined"),
    "dp": ("#009e73", "D", "dp: compiled joins"),
}


class _Point(NamedTuple):
    x: float
    size: str
    run: Run


def plot_comparisons(
    comparisons: Sequence[Comparison], path: Path, time_limit: float | None = None
) -> None:
    named = len(comparisons) <= _MOST_NAMED
    comparisons = sorted(comparisons, key=lambda each: each.frontier)
    engines = _points(comparisons, named)
    runs = [run for each in comparisons for run in each.runs]
    measures = ["seconds", "nodes"] if any(run.nodes for run in runs) else ["seconds"]

    figure = new_figure(7 + 1.75 * len(measures), 5.4)
    (panels,) = figure.subplots(1, len(measures), squeeze=False)
    lined = False
    for axes, measure in zip(panels, measures, strict=True):
        for engine, points in engines.items():
            lined |= _draw_engine(axes, engine, points, measure, named)
        _label_measure(axes, measure, runs)
        (_label_names if named else _label_frontiers)(axes, comparisons)
    if time_limit and any(run.limit and run.limit.cause is Cause.TIME for run in runs):
        _draw_time_limit(panels[0], time_limit)
    handles = _legend(list(engines), lined, stopped=any(run.limit for run in runs))
    figure.legend(handles=handles, loc="outside lower center", ncols=3, frameon=False)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # A file's name may be in any script.
        save_figure(figure, path)


def _points(comparisons: Sequence[Comparison], named: bool) -> dict[str, list[_Point]]:
    engines = defaultdict(list)
    for place, each in enumerate(comparisons):
        for index, run in enumerate(each.runs):
            beside = 0.1 * (index - (len(each.runs) - 1) / 2)  # So that no mark hides another.
            x = place + beside if named else each.frontier
            engines[run.engine].append(_Point(x, each.size, run))
    return engines


def _look(engine: str) -> dict[str, Any]:
    colour, marker, label = _LOOKS.get(engine, ("0.3", "v", engine))
    return {"color": colour, "marker": marker, "label": label}


def _draw_engine(axes: Axes, engine: str, points: list[_Point], measure: str, named: bool) -> bool:
    """Returns whether it drew medians."""
    look = _look(engine)
    medians = [] if named else _medians(points, measure)
    for complete in True, False:
        # A logarithmic axis has no place for 0.
        shown = [p for p in points if p.run.complete == complete and getattr(p.run, measure)]
        axes.plot(
            [point.x for point in shown],
            [getattr(point.run, measure) for point in shown],
            linestyle="",
            markersize=8 if named else 4.5 if complete else 6,
            fillstyle="full" if complete else "none",
            alpha=0.3 if medians and complete else 0.9,
            **look,
        )
    if medians:
        axes.plot(*zip(*medians, strict=True), linewidth=2.2, markersize=7, zorder=3, **look)
    return bool(medians)


def _medians(points: list[_Point], measure: str) -> list[tuple[float, float]]:
    """A run that was stopped counts as the longest, so a size where half were stopped has none."""
    sizes = defaultdict(list)
    for x, size, run in points:
        sizes[size].append((x, (getattr(run, measure) or 0) if run.complete else math.inf))
    if any(len(group) == 1 for group in sizes.values()):
        return []
    medians = [
        (median(x for x, _ in group), median(y for _, y in group)) for group in sizes.values()
    ]
    medians = sorted((x, y) for x, y in medians if 0 < y < math.inf)
    return medians if len(medians) > 1 else []


def _draw_time_limit(axes: Axes, seconds: float) -> None:
    axes.axhline(seconds, color="0.4", linestyle="--", linewidth=1, zorder=1)
    axes.annotate(
        f"time limit: {seconds:g} s",
        (0.01, seconds),
        (0, 4),
        xycoords=("axes fraction", "data"),
        textcoords="offset points",
        annotation_clip=True,  # A tiny limit lies below every run, and off the axes.
        color="0.3",
    )


def _label_measure(axes: Axes, measure: str, runs: list[Run]) -> None:
    heights = [getattr(run, measure) for run in runs if getattr(run, measure)] or [1]
    # The margins add up to a decade, so the axis always has a label.
    axes.set(yscale="log", ylim=(min(heights) / 3.2, max(heights) * 3.2))
    axes.yaxis.set_major_locator(LogLocator(numticks=12))
    axes.tick_params(axis="y", which="minor", left=False, labelleft=False)
    if measure == "seconds":
        axes.set_title("Time to count every layout", loc="left", fontweight="bold")
        axes.yaxis.set_major_formatter(lambda y, _: f"{y:g} s" if y >= 1 else EngFormatter("s")(y))
    else:
        axes.set_title("Nodes, by each engine's own measure", loc="left", fontweight="bold")
    axes.grid(alpha=0.25)


def _label_names(axes: Axes, comparisons: Sequence[Comparison]) -> None:
    names = [
        each.name if len(each.name) <= _LONGEST_NAME else f"...{each.name[-_LONGEST_NAME:]}"
        for each in comparisons
    ]
    axes.set_xticks(range(len(names)), names, rotation=30, ha="right", parse_math=False)
    axes.set_xlim(-0.5, len(names) - 0.5)


def _label_frontiers(axes: Axes, comparisons: Sequence[Comparison]) -> None:
    axes.set_xlabel("frontier: covered cells beside a number")
    frontiers = [each.frontier for each in comparisons]
    # On a linear axis exponential growth is a straight line, so it is kept where it can be.
    if min(frontiers) and max(frontiers) > _WIDEST_LINEAR * median(frontiers):
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.tick_params(axis="x", which="minor", labelbottom=False)
    else:
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        _label_sizes(axes, comparisons)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def _label_sizes(axes: Axes, comparisons: Sequence[Comparison]) -> None:
    """Along the top, if there is room for them all."""
    frontiers = defaultdict(list)
    for each in comparisons:
        frontiers[each.size].append(each.frontier)
    places = [median(group) for group in frontiers.values()]
    room = _LABEL_WIDTH * (comparisons[-1].frontier - comparisons[0].frontier)
    if all(right - left > room for left, right in pairwise(sorted(places))):
        axes.secondary_xaxis("top").set_xticks(places, list(frontiers), fontsize=8)


def _legend(engines: list[str], lined: bool, stopped: bool) -> list[Line2D]:
    handles = [Line2D([], [], linestyle="", **_look(engine)) for engine in engines]
    if lined:
        handles.append(Line2D([], [], color="0.3", linewidth=2.2, label="median of one size"))
    if stopped:
        hollow: dict[str, Any] = {"marker": "o", "fillstyle": "none", "linestyle": ""}
        handles.append(Line2D([], [], color="0.3", label="hollow: stopped at a limit", **hollow))
    return handles
