"""What a new user waits for: whole commands, with nothing compiled yet."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from benchmarks.report import duration, figure, print_table

ROOT = Path(__file__).parent.parent
BASELINE = ("-c", "from ortools.sat.python import cp_model")
FIRST_CLICK_AND_HINT = """
import asyncio
from cpmines.app.scene import Role
from cpmines.app.setup import Setup
from cpmines.tui.app import PlayApp

async def play():
    async with PlayApp(Setup(16, 30, 99, "{rules}"), seed=21).run_test() as pilot:
        pilot.app.field.move_to(8, 15)
        await pilot.press("space", "h")
        while not pilot.app.idle:
            await pilot.pause(0.01)
        assert Role.CLUE in pilot.app.field.scene.remark.roles.values()

asyncio.run(play())
"""
CORNER_OPENED = "30x16x99\n1" + "H" * 29 + "\n" + ("H" * 30 + "\n") * 15


class Job(NamedTuple):
    arguments: Sequence[str]
    """Those of Python."""
    typed: str = ""


def command(line: str, typed: str = "") -> Job:
    return Job(["-m", "cpmines", *line.split()], typed)


QUICK = {
    "solve": command("solve models/expert.mine"),
    "advise, a safe cell": command("advise models/expert.mine"),
    "generate --no-guess": command("generate --no-guess --seed 1"),
    **{
        f"play, {rules}: click and hint": Job(["-c", FIRST_CLICK_AND_HINT.format(rules=rules)])
        for rules in ("fair", "classic", "no-guess")
    },
}
COMPILING = {
    "advise, an endgame": command("advise models/hill-1008.mine"),
    "advise, a look ahead": command("advise -", CORNER_OPENED),
    "warm-up": command("warm-up"),
}


def seconds_of(job: Job, cache: str, bytecode: str) -> float:
    """Python's bytecode is kept, as an installed package has it."""
    folders = {"NUMBA_CACHE_DIR": cache, "PYTHONPYCACHEPREFIX": bytecode}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, *job.arguments],
        input=job.typed.encode(),
        env=os.environ | folders | {"PYTHONDONTWRITEBYTECODE": ""},
        cwd=ROOT,
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - start


def row_of(job: Job, runs: int, bytecode: str) -> list[str]:
    first, second, baseline = [], [], []
    for _ in range(runs):
        with TemporaryDirectory() as cache:
            baseline += [seconds_of(Job(BASELINE), cache, bytecode) for _ in range(3)]
            first.append(seconds_of(job, cache, bytecode))
            compiled = any(each.is_file() for each in Path(cache).rglob("*"))
            second.append(seconds_of(job, cache, bytecode))
    ratios = (figure(median(times) / median(baseline)) for times in (first, second))
    return [duration(median(first)), *ratios, "yes" if compiled else "no"]


@click.command()
@click.option("--runs", default=7, show_default=True, help="Of each job that compiles nothing.")
def main(runs: int) -> None:
    """Time first and second runs against a Python that only imports OR-Tools' cp_model."""
    with TemporaryDirectory() as bytecode:
        for job in *QUICK.values(), Job(["-c", "import cpmines.strategy.analysis"]):
            seconds_of(job, bytecode, bytecode)
        print_table(
            "Median wall time, and its ratio to the import's in the same minute.",
            ["job", "first run", "in imports", "second run, in imports", "compiles"],
            [
                [name, *row_of(job, runs if name in QUICK else 3, bytecode)]
                for name, job in (QUICK | COMPILING).items()
            ],
        )


if __name__ == "__main__":
    main()
