"""Count the totals read, unknown and misread: `python -m benchmarks.screenshots.counter`."""

from collections import Counter
from statistics import median

from benchmarks.report import duration, print_table, timed
from benchmarks.screenshots.artwork import text_fonts
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.counter.windows import KINDS, random_window

_WINDOWS = 200
_COLUMNS = ("read", "unknown", "misread")


def main() -> None:
    fonts, rows = text_fonts(), []
    for kind in KINDS:
        counts, seconds = Counter(), []
        for seed in range(_WINDOWS):
            window = random_window(Chance(f"{kind.__name__} {seed}"), kind, fonts)
            total, taken = timed(window.read)
            counts[{None: "unknown", window.game.total: "read"}.get(total, "misread")] += 1
            seconds.append(taken)
        rows.append([kind.__name__, *map(counts.__getitem__, _COLUMNS), duration(median(seconds))])
    print_table(f"Of {_WINDOWS} windows of each kind:", ["kind", *_COLUMNS, "median"], rows)


if __name__ == "__main__":
    main()
