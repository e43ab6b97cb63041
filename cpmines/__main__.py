"""Where the `cpmines` command starts."""

import atexit
import gc

from cpmines.support.crashes import crash
from cpmines.support.interrupts import exit_on_interrupt
from cpmines.support.streams import prepare_streams

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def run() -> None:
    # Imports make many objects and little garbage. Searching them for it, as they load and again at
    # the exit, would take a fifth of a small command's time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        prepare_streams()
        exit_on_interrupt()
        from cpmines.cli import main  # Only now, since loading it is slow enough to be interrupted.

        main(prog_name="cpmines")
    except (SystemExit, KeyboardInterrupt):
        raise
    except BaseException as fault:  # A cancelled task of asyncio is no `Exception`.
        crash(fault)


if __name__ == "__main__":
    run()
