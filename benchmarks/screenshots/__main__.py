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
from benchmarks.child import run_each
from benchmarks.report import duration, figure, print_table, timed
from benchmarks.screenshots.artwork import text_fonts
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.scenes import draw_scene, random_game
from cpmines import Board

_COLUMNS = ("exact", "refused", "wrong", "seen whole", "total read", "total misread")


class Sample(NamedTuple):
    name: str
    data: bytes
    board: Board


def samples_in(folder: Path) -> Iterator[Sample]:
    for expected in sorted(folder.glob("*.expected")):
        data = expected.with_suffix("").read_bytes()
        yield Sample(expected.stem, data, cpmines.read_board(expected))


def drawn_samples(number: int) -> Iterator[Sample]:
    """Their counters show nothing true, so none should be read."""
    for seed in range(number):
        chance = Chance(f"judge {seed}")
        shown = random_game(chance, *chance.choice([(9, 9), (16, 16), (16, 30), (14, 8)]))
        scene = draw_scene(chance, shown, text_fonts())
        yield Sample(f"drawing {seed}", saved(scene.picture, "PNG"), Board(scene.grid))


def saved(picture: Image.Image, format: str) -> bytes:
    picture.save(file := io.BytesIO(), format)
    return file.getvalue()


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--drawings", type=int, default=200, help="how many, with no folder")
    parser.add_argument("--zooms", type=float, nargs="*", default=[1.25], help="each as JPEG")
    parser.add_argument("--peer", action="store_true", help="time ms-toollib's reader too")
    options = parser.parse_args()

    samples = list(
        samples_in(options.folder) if options.folder else drawn_samples(options.drawings)
    )
    trials = {"as they are": samples}
    for zoom in options.zooms:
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
    if options.peer:
        runs = run_each(read_with_peer, [sample.data for sample in samples], 60, warm_up=[])
        peer = median(run.seconds for run in runs)
        print(
            f"ms-toollib takes {duration(peer)}, which is {figure(peer / medians[0])} times ours."
        )


if __name__ == "__main__":
    main()
