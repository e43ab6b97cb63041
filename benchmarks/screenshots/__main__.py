"""Judge the screenshot reader: `python -m benchmarks.screenshots [FOLDER]`.

Each picture in the folder needs the right board beside it, as the .mine file NAME.expected. With
no folder, the pictures are drawn here, in skins that the networks were not fitted to.
"""

import argparse
import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image

import cpmines
from benchmarks.child import in_fresh_process, peak_bytes, run_each
from benchmarks.peer import expert_solve_seconds
from benchmarks.report import duration, figure, print_table, timed
from benchmarks.screenshots.artwork import text_fonts
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.crops import OUTCOMES, judge_crops, saved
from benchmarks.screenshots.scenes import draw_scene, random_game
from benchmarks.screenshots.surroundings import draw_clutter
from cpmines import Board
from cpmines.reading import load

_COLUMNS = ("exact", "refused", "wrong", "seen whole", "total read", "total misread")


class Sample(NamedTuple):
    name: str
    data: bytes
    board: Board


def samples_in(folder: Path) -> Iterator[Sample]:
    for expected in sorted(folder.glob("*.expected")):
        data = expected.with_suffix("").read_bytes()
        yield Sample(expected.stem, data, cpmines.read_board(expected, open_edges="none"))


def drawn_samples(number: int) -> Iterator[Sample]:
    """Their counters show nothing true, so none should be read."""
    for seed in range(number):
        chance = Chance(f"judge {seed}")
        shown = random_game(chance, *chance.choice([(9, 9), (16, 16), (16, 30), (14, 8)]))
        scene = draw_scene(chance, shown, text_fonts())
        yield Sample(f"drawing {seed}", saved(scene.picture), Board(scene.grid))


def as_zoomed_jpeg(sample: Sample, zoom: float) -> Sample:
    picture = Image.open(io.BytesIO(sample.data)).convert("RGB")
    size = round(picture.width * zoom), round(picture.height * zoom)
    return sample._replace(data=saved(picture.resize(size), "JPEG"))


def judged(sample: Sample) -> tuple[list[str], str]:
    """The columns that count this picture, and what went wrong."""
    try:
        read = cpmines.parse_puzzle(sample.data)
    except cpmines.InputError as error:
        return ["refused"], error.cause
    columns = ["seen whole"] * (not read.open_edges)
    if read.total_mines is not None:
        columns.append(
            "total read" if read.total_mines == sample.board.total_mines else "total misread"
        )
    if read.grid.shape != sample.board.grid.shape:
        return [*columns, "wrong"], f"read {read.cols}x{read.rows}"
    if wrong := np.argwhere(read.grid != sample.board.grid).tolist():
        return [*columns, "wrong"], f"misread {len(wrong)} cells, such as {wrong[0]}"
    return [*columns, "exact"], f"read {read.total_mines} mines" * ("total misread" in columns)


def read_with_peer(data: bytes) -> tuple[None, float]:
    """For `run_each` only. Decoding the picture is untimed."""
    import ms_toollib

    picture = Image.open(io.BytesIO(data)).convert("RGBA")
    pixels = list(picture.tobytes())
    return None, timed(ms_toollib.obr_board, pixels, picture.height, picture.width)[1]


def peak_on_desktop(data: bytes) -> int:
    cpmines.solve(cpmines.parse_puzzle(data))
    return peak_bytes()


def print_readings(samples: list[Sample], zooms: list[float]) -> float:
    """Gives the median time of the pictures as they are."""
    trials = {"as they are": samples}
    for zoom in zooms:
        trials[f"{zoom:.0%} as JPEG"] = [as_zoomed_jpeg(sample, zoom) for sample in samples]
    judged(samples[0])  # Loads the reader.
    rows, medians = [], []
    for trial, pictures in trials.items():
        counts, seconds = Counter(), []
        for sample in pictures:
            (columns, fault), taken = timed(judged, sample)
            counts.update(columns)
            seconds.append(taken)
            if fault:
                print(f"{sample.name}, {trial}: {columns[-1]}: {fault}")
        medians.append(median(seconds))
        times = duration(medians[-1]), duration(max(seconds))
        rows.append([trial, *(counts[column] for column in _COLUMNS), *times])
    header = ["pictures", *_COLUMNS, "median", "slowest"]
    print_table(f"\nOf {len(samples)} pictures, with the CPU time of each:", header, rows)
    return medians[0]


def print_crops(samples: list[Sample], each: int) -> None:
    """The reading of the whole picture says where its cells are, so it must be exact."""
    counts = Counter()
    for name, data, board in (sample for sample in samples if "exact" in judged(sample)[0]):
        pyramid, field, _ = load(data, {}).sighting
        for outcome, box in judge_crops(Chance(name), pyramid.picture, field.lattice, board, each):
            counts[outcome] += 1
            if outcome in OUTCOMES[2:]:
                print(f"{name}, cropped to {box}: {outcome}")
    row = [counts[outcome] for outcome in OUTCOMES]
    print_table(f"\nOf {counts.total()} random crops:", OUTCOMES, [row])


def print_costs(samples: list[Sample], seconds: float) -> None:
    runs = run_each(read_with_peer, [sample.data for sample in samples], 60, warm_up=[])
    reader, solve = median(run.seconds for run in runs), expert_solve_seconds()
    print(f"ms-toollib's reader takes {duration(reader)}: {figure(reader / seconds)} times ours.")
    print(f"Ours takes as long as {figure(seconds / solve)} of its expert solves.")
    chance, desktop = Chance(0), Image.new("RGB", (3840, 2160), "white")
    for _ in range(20):
        draw_clutter(chance, desktop, 24, text_fonts())
    desktop.paste(Image.open(io.BytesIO(samples[0].data)), (900, 100))
    peak = in_fresh_process(peak_on_desktop, saved(desktop))
    print(f"Reading and solving the first picture on a 4K desktop peaks at {peak / 1e6:.0f} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--drawings", type=int, default=200, help="how many, with no folder")
    parser.add_argument("--zooms", type=float, nargs="*", default=[1.25], help="each as JPEG")
    parser.add_argument("--crops", type=int, default=0, help="how many of each picture")
    parser.add_argument("--costs", action="store_true", help="time against ms-toollib; memory")
    options = parser.parse_args()

    folder = options.folder
    samples = list(samples_in(folder) if folder else drawn_samples(options.drawings))
    seconds = print_readings(samples, options.zooms)
    if options.crops:
        print_crops(samples, options.crops)
    if options.costs:
        print_costs(samples, seconds)


if __name__ == "__main__":
    main()
