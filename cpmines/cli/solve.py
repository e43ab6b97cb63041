"""`cpmines solve`: certain cells and mine probabilities."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich.text import Text

from cpmines.app import questions, serialiser
from cpmines.app.answers import Diagnosis
from cpmines.board import Board
from cpmines.budget import Budget
from cpmines.cli import answers, options, terminal
from cpmines.cli.boards import board_options
from cpmines.cli.json_lines import print_json
from cpmines.cli.remedies import error_text
from cpmines.cli.status import Status, report
from cpmines.cli.views.heatmap import heat_map
from cpmines.cli.watching import saves
from cpmines.engines import ENGINES
from cpmines.engines.density import DensityChoice
from cpmines.engines.flags import facts_behind
from cpmines.errors import Error, InputError, LimitReached, memory_as_limit
from cpmines.formats.text.readfile import write_result
from cpmines.model.boards import system_of
from cpmines.pictures import check_picture
from cpmines.reasons.flags import wrong_flags_text
from cpmines.result import Result
from cpmines.support.files import write_whole
from cpmines.support.interrupts import on_interrupt


@click.command(epilog="Example: cpmines solve readFile.txt --output writeFile.txt --watch")
@click.argument("files", type=options.INPUT, nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--engine",
    type=click.Choice(ENGINES, case_sensitive=False),
    default="cpsat",
    show_default=True,
    help="What counts the layouts.",
)
@options.density("none")
@options.as_json
@click.option(
    "--output", type=options.OUTPUT, metavar="F", help="Write the grid with G (mine) and N (safe)."
)
@click.option("--image", type=options.OUTPUT, metavar="F", help="Draw it as .png or .svg.")
@click.option(
    "--export-model",
    type=options.OUTPUT,
    metavar="F",
    help="Write the CP-SAT model: binary for .pb, otherwise text.",
)
@click.option("--watch", is_flag=True, help="Solve again whenever a file is saved, until Ctrl-C.")
@board_options
@options.time_limit
def command(
    files: tuple[str, ...],
    engine: str,
    density: DensityChoice,
    as_json: bool,
    output: Path | None,
    image: Path | None,
    export_model: Path | None,
    watch: bool,
    load: Callable[[str], Board],
    time_limit: float,
) -> Status:
    """Show the certain cells and each cell's chance of a mine."""
    several = len(files) > 1
    if several and (output or image or export_model):
        raise InputError("--output, --image and --export-model take one input, not several")
    if watch and "-" in files:
        raise InputError("--watch needs a file, not standard input")
    if image:
        check_picture(image)
    options.check_outputs(
        list(files), options.file_of(output, as_json=as_json), image, export_model
    )

    job = _Job(load, engine, density, time_limit, as_json, several, output, image, export_model)
    if not watch:
        return max([job.run(name) for name in files])
    for name in saves(files):
        job.run(name)
        terminal.note(f"{time.strftime('%X')} Waiting for the next save; Ctrl-C ends.")
    return Status.DONE


@dataclass(frozen=True)
class _Job:
    """What to do with each input."""

    load: Callable[[str], Board]
    engine: str
    density: DensityChoice
    time_limit: float
    as_json: bool
    several: bool
    output: Path | None
    image: Path | None
    export_model: Path | None

    def run(self, name: str) -> Status:
        """Answer one input. An error in it must not stop the next."""
        try:
            with memory_as_limit():
                return self._answer(name, self.load(name))
        except Error as error:
            if self.as_json and self.several:
                self._print_json(name, serialiser.error(error_text(error)))
            return report(error)

    def _answer(self, name: str, board: Board) -> Status:
        if self.several and not self.as_json:
            answers.show([Text(f"==> {terminal.printable(name)} <==", "bold")])
        source = name if self.several else None
        answers.note_unused_density(board, source)
        answer = questions.solve(board, Budget(self.time_limit), self.engine, self.density)
        if self.as_json:
            self._print_json(name, serialiser.solve(board, self.engine, answer))
        if isinstance(answer, Diagnosis):
            return self._give_reason(answer, source)
        return self._give_result(board, answer, source)

    def _give_result(self, board: Board, result: Result, source: str | None) -> Status:
        if not self.as_json:
            self._show_result(board, result)
        if self.output and self.output != options.SCREEN:
            write_whole(self.output, write_result(board, result))
        if result.unproved_flags:
            answers.note_unproved_flags(source)
        if self.image:
            from cpmines.pictures.heatmap import draw_result  # Loads Matplotlib.

            draw_result(board, result, self.image)
        status = answers.status_at(result.limit)
        if result.limit and self.engine != "dp":
            terminal.note("--engine dp is faster, and may reach further.")
        if self.export_model:
            status = max(status, self._export(facts_behind(board, result), self.export_model))
        return status

    def _show_result(self, board: Board, result: Result) -> None:
        if self.output == options.SCREEN:
            click.echo(write_result(board, result), nl=False)
            if result.wrong_flags:
                terminal.note(wrong_flags_text(result.wrong_flags))
        else:
            answers.show([heat_map(board, result, terminal.console().width)])

    def _give_reason(self, diagnosis: Diagnosis, source: str | None) -> Status:
        facts, verdict = diagnosis.facts, diagnosis.verdict
        if self.as_json or self.output == options.SCREEN:
            answers.note_on(source, verdict.text)
        else:
            answers.show_verdict(facts, verdict)
        if not verdict.complete:
            terminal.note("`cpmines check` takes longer to look for the whole reason.")
        for file in (options.file_of(self.output), self.image):
            if file:
                stale = ": what it holds is not for this board" if file.is_file() else ""
                terminal.note(f"{file} was not written{stale}.")
        if self.export_model:
            self._export(facts, self.export_model)
        return Status.NO

    def _export(self, facts: Board, path: Path) -> Status:
        """It comes last, so that a limit on it costs no other output."""
        try:
            _export_model(facts, path, self.time_limit)
        except LimitReached as error:
            terminal.note(f"{path} was not written: {error} while its model was built.")
            return Status.LIMIT
        return Status.DONE

    def _print_json(self, name: str, fields: serialiser.Fields) -> None:
        print_json(serialiser.for_file(name, fields) if self.several else fields)


@memory_as_limit()
def _export_model(board: Board, path: Path, time_limit: float) -> None:
    """It has a budget of its own, since a model is wanted most where solving ran out of time."""
    from cpmines.model.cpsat import plain_model  # Loads OR-Tools.

    budget = Budget(time_limit)
    model = plain_model(system_of(board, budget), budget)
    with TemporaryDirectory() as folder, on_interrupt(lambda: shutil.rmtree(folder)):
        # OR-Tools writes only to files, and goes by their names.
        draft = Path(folder, "model.pb" if path.suffix.lower() == ".pb" else "model.txt")
        if not model.export_to_file(str(draft)):
            raise InputError("cannot write it: OR-Tools could not export the model", str(path))
        with draft.open("rb") as exported:
            write_whole(path, exported)
