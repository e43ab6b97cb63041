"""Where the `cpmines` command starts."""

from cpmines.support.crashes import crash
from cpmines.support.interrupts import exit_on_interrupt
from cpmines.support.streams import prepare_streams


def run() -> None:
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
