"""`cpmines solve`: certain cells and mine probabilities."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from cpmines.app import questions, serialiser
from cpmines.app.answers import Diagnosis
from cpmines.board import Board, Cell, Minefield, checked_cell
from cpmines.budget import Budget
from cpmines.cli import answers, options, terminal
from cpmines.cli.boards import puzzle_options
from cpmines.cli.export import check_model_name, export_model
from cpmines.cli.json_lines import print_json
from cpmines.cli.remedies import error_text
from cpmines.cli.status import Status, report
from cpmines.cli.views.fractions import draw_fractions
from cpmines.cli.views.heatmap import heat_map
from cpmines.cli.views.layouts import draw_layouts, draw_truth_table
from cpmines.cli.watching import saves
from cpmines.engines import ENGINES
from cpmines.engines.density import DensityChoice
from cpmines.engines.flags import facts_behind
from cpmines.engines.solving import default_density
from cpmines.errors import Error, InputError, LimitReached, memory_as_limit
from cpmines.formats.text.readfile import write_result
from cpmines.pictures import check_picture, check_picture_name
from cpmines.reading import Loaded
from cpmines.reasons.flags import wrong_flags_text
from cpmines.result import Result
from cpmines.support.files import write_whole

_MOST_WAYS = 256


@click.command(
    cls=options.WithCells,
    epilog="Example: cpmines solve readFile.txt --output writeFile.txt --watch",
)
@click.argument("files", type=options.INPUT, nargs=-1, metavar="[FILE]...")
@click.option(
    "--engine",
    type=click.Choice(ENGINES, case_sensitive=False),
    default="cpsat",
    show_default=True,
    help="What counts the layouts.",
)
@options.density(None)
@click.option("--exact", is_flag=True, help="Give each chance as a fraction too.")
@click.option(
    "--layouts",
    "most_layouts",
    type=click.IntRange(min=1),
    metavar="N",
    help="List up to N layouts.",
)
@click.option(
    "--cells",
    type=options.CELL,
    multiple=True,
    metavar="R,C ...",
    help=f"List the ways to fill these cells alone: a truth table of up to N or {_MOST_WAYS} rows.",
)
@options.as_json
@click.option(
    "--output", type=options.OUTPUT, metavar="F", help="Write the grid with G (mine) and N (safe)."
)
@click.option(
    "--image",
    type=options.OUTPUT,
    metavar="F",
    help="Draw it as .png or .svg, over the screenshot if it came from one.",
)
@click.option(
    "--export-model",
    "model",
    type=options.OUTPUT,
    metavar="F",
    help="Write the CP-SAT model: binary for .pb, text for .txt.",
)
@click.option("--watch", is_flag=True, help="Solve again whenever a file is saved, until Ctrl-C.")
@puzzle_options
@options.time_limit
def command(files: tuple[str, ...], watch: bool, **settings: Any) -> Status:
    """Show the certain cells and each cell's chance of a mine."""
    if watch and "-" in files:
        raise InputError("--watch needs a file, not standard input")
    job = _Job(several=len(files) > 1, **settings)
    job.check(files)
    if not watch:
        return max([job.run(name) for name in files])
    for name in saves(files):
        job.run(name)
        terminal.note(f"{time.strftime('%X')} Waiting for the next save; Ctrl-C ends.")
    return Status.DONE


@dataclass(frozen=True)
class _Job:
    """What to do with each input."""

    load: Callable[[str], Loaded]
    engine: str
    density: DensityChoice
    """None if it was not given."""
    exact: bool
    most_layouts: int | None
    cells: tuple[Cell, ...]
    time_limit: float
    as_json: bool
    several: bool
    output: Path | None
    image: Path | None
    model: Path | None

    def check(self, files: tuple[str, ...]) -> None:
        """Refuse what could not be done, before any work."""
        if self.several and (self.output or self.image or self.model):
            raise InputError("--output, --image and --export-model take one input, not several")
        if self.output == options.SCREEN and (self.exact or self.most_layouts or self.cells):
            raise InputError("--output - prints only the grid: give --output a file")
        if self.image:
            check_picture_name(self.image)
        output = options.file_of(self.output, as_json=self.as_json)
        options.check_outputs(list(files), output, self.image, self.model)
        if self.model:
            check_model_name(self.model)

    def run(self, name: str) -> Status:
        """Answer one input. An error in it must not stop the next."""
        try:
            with memory_as_limit():
                return self._answer(name, self.load(name))
        except Error as error:
            if self.as_json and self.several:
                self._print_json(name, serialiser.error(error_text(error)))
            return report(error)

    def _answer(self, name: str, loaded: Loaded) -> Status:
        board = loaded.board
        if self.image and not loaded.sighting:
            check_picture(self.image)
        if self.several and not self.as_json:
            answers.show([Text(f"==> {terminal.printable(name)} <==", "bold")])
        source = name if self.several else None
        answers.note_unused_density(board, source)
        cells = [checked_cell(cell, board.rows, board.cols) for cell in dict.fromkeys(self.cells)]
        budget = Budget(self.time_limit)
        density = self.density or default_density(board)
        answer = questions.solve(board, budget, self.engine, density, self.exact)
        listing = None
        if self.most_layouts or cells:
            # They get the whole limit again, since they are wanted most where the count failed.
            most = self.most_layouts or _MOST_WAYS
            listing = questions.layouts(board, budget.renewed(), most, cells or None)
        if self.as_json:
            fields = serialiser.solve(board, self.engine, answer, self.exact)
            self._print_json(name, fields | (serialiser.layouts(listing) if listing else {}))
        if isinstance(answer, Diagnosis):
            return self._give_reason(answer, budget, source)
        if not self.as_json:
            self._show_result(board, answer)
            if listing and cells:
                answers.show(draw_truth_table(cells, listing))
            elif listing:
                answers.show(draw_layouts(board, listing, terminal.console().width))
        status = self._give_result(loaded, answer, source)
        if listing and listing.limit:
            terminal.note(f"The list of layouts is incomplete: {listing.limit}.")
            return Status.LIMIT
        return status

    def _give_result(self, loaded: Loaded, result: Result, source: str | None) -> Status:
        board = loaded.board
        if self.output and self.output != options.SCREEN:
            write_whole(self.output, write_result(board, result))
        if result.unproved_flags:
            answers.note_unproved_flags(source)
        if self.image and loaded.sighting:
            from cpmines.pictures.overlay import draw_over

            draw_over(loaded.sighting, board, result, self.image)
        elif self.image:
            from cpmines.pictures.heatmap import draw_result  # Loads Matplotlib.

            draw_result(board, result, self.image)
        status = answers.status_at(result.limit, cells_are_known=result.is_counted)
        if result.proved_by:
            terminal.note(f"The certain cells were proved by CP-SAT, and not by {self.engine}.")
        if not result.is_counted and (faster := self._faster_engine(board)):
            terminal.note(f"--engine {faster} is faster, and may reach further.")
        if self.model:
            status = max(status, self._export(facts_behind(board, result), self.model))
        return status

    def _faster_engine(self, board: Minefield) -> str | None:
        fastest = "dp" if isinstance(board, Board) and not self.exact else "cpsat"
        return None if self.engine == fastest else fastest

    def _show_result(self, board: Minefield, result: Result) -> None:
        if self.output == options.SCREEN:
            click.echo(write_result(board, result), nl=False)
            if result.wrong_flags:
                terminal.note(wrong_flags_text(result.wrong_flags))
        else:
            width = terminal.console().width
            answers.show([heat_map(board, result, width), *draw_fractions(board, result, width)])

    def _give_reason(self, diagnosis: Diagnosis, budget: Budget, source: str | None) -> Status:
        facts, verdict = diagnosis.facts, diagnosis.verdict
        if as_note := self.as_json or self.output == options.SCREEN:
            answers.note_on(source, verdict.text)
        else:
            answers.show_verdict(facts, verdict)
        answers.suggest_open_edges(facts, budget, as_note=as_note, source=source)
        if not verdict.complete:
            terminal.note("`cpmines check` takes longer to look for the whole reason.")
        for file in (options.file_of(self.output), self.image):
            if file:
                stale = ": what it holds is not for this board" if file.is_file() else ""
                terminal.note(f"{file} was not written{stale}.")
        if self.model:
            self._export(facts, self.model)
        return Status.NO

    def _export(self, facts: Minefield, path: Path) -> Status:
        """It comes last, so that a limit on it costs no other output.

        It has a budget of its own, since a model is wanted most where solving ran out of time.
        """
        try:
            export_model(facts, path, Budget(self.time_limit))
        except LimitReached as error:
            terminal.note(f"{path} was not written: {error} while its model was built.")
            return Status.LIMIT
        return Status.DONE

    def _print_json(self, name: str, fields: serialiser.Fields) -> None:
        print_json(serialiser.for_file(name, fields) if self.several else fields)
