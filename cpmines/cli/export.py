"""`solve --export-model`: the textbook model as a file that CP-SAT reads."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from cpmines.board import Minefield
from cpmines.budget import Budget
from cpmines.errors import InputError, memory_as_limit
from cpmines.model.boards import system_of
from cpmines.support.files import write_whole
from cpmines.support.interrupts import on_interrupt

_DIMACS = {".cnf", ".dimacs"}
_OTHER_FORMATS = _DIMACS | {
    *(".lp", ".mps", ".nl", ".gms", ".mod", ".opb", ".wbo", ".wcnf", ".smt", ".smt2"),
    *(".fzn", ".mzn", ".dzn", ".xcsp", ".xcsp3", ".xml", ".json", ".yaml", ".yml", ".csv"),
    *(".py", ".mine", ".png", ".svg", ".pdf", ".gz", ".bz2", ".xz", ".zip"),
}


def check_model_name(path: Path) -> None:
    """Refuse a name under which another program would take the file for what it is not."""
    if (ending := path.suffix.lower()) in _OTHER_FORMATS:
        cause = f"a model is written in CP-SAT's own format, not as {ending}: name a .pb or a .txt"
        dimacs = ", or use `cpmines convert --to cnf`" if ending in _DIMACS else ""
        raise InputError(cause + dimacs, str(path))


@memory_as_limit()
def export_model(board: Minefield, path: Path, budget: Budget) -> None:
    from cpmines.model.cpsat import plain_model  # Loads OR-Tools.

    model = plain_model(system_of(board, budget), budget)
    with TemporaryDirectory() as folder, on_interrupt(lambda: shutil.rmtree(folder)):
        # OR-Tools writes only to files, and goes by their names.
        draft = Path(folder, "model.pb" if path.suffix.lower() == ".pb" else "model.txt")
        if not model.export_to_file(str(draft)):
            raise InputError("cannot write it: OR-Tools could not export the model", str(path))
        with draft.open("rb") as exported:
            write_whole(path, exported)
