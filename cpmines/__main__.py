"""Where the `cpmines` command starts."""

from cpmines.support.interrupts import exit_on_interrupt


def run() -> None:
    exit_on_interrupt()
    from cpmines.cli import main  # Only now, since loading it takes long enough to be interrupted.

    main(prog_name="cpmines")


if __name__ == "__main__":
    run()
