"""Saving the position to the current folder, without destroying a file."""

from itertools import count
from pathlib import Path

from cpmines.app.session import Session
from cpmines.board import Board
from cpmines.errors import InputError
from cpmines.formats.text import mine
from cpmines.support.files import write_whole


def save(session: Session) -> None:
    """A move for `Session.play`."""
    board = session.proved_board()
    text = f"Saved. To study it: cpmines solve {_write(board)}"
    if doubtful := int((session.scene.board.flags & ~board.flags).sum()):
        text += f"\nFlags left out, since nothing proves them: {doubtful}"
    session.say(text)


def _write(board: Board) -> Path:
    """Write the board to the first free name of position-1.mine, position-2.mine and so on."""
    path = _claim_name()
    try:
        write_whole(path, mine.write(board))
    except InputError:
        path.unlink(missing_ok=True)
        raise
    return path


def _claim_name() -> Path:
    numbers = count(1)
    while True:
        path = Path(f"position-{next(numbers)}.mine")
        try:
            path.touch(exist_ok=False)  # In one step, so that two games cannot take one name.
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(f"cannot write it: {error.strerror}", str(path)) from None
        return path
