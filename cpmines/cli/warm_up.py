"""`cpmines warm-up`: compile everything now, so that no later run waits."""

import click


@click.command("warm-up", epilog="Example: cpmines warm-up")
def command() -> None:
    """Compile everything now, so that no later run waits.

    The code is kept beside the package, or else in your cache folder. NUMBA_CACHE_DIR names another
    place.
    """
    from cpmines.app.warm_up import warm_up  # Loads Numba.

    warm_up()
    click.echo("Everything is compiled.")
