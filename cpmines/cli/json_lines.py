"""Printing what `--json` asks for."""

from cpmines.app import serialiser


def print_json(fields: serialiser.Fields) -> None:
    print(serialiser.dumps(fields), flush=True)
