"""The JSON Lines file that lets a simulation resume: its settings, then its batches in order.

Lines are only ever appended. So a killed run leaves the first games whole, and at worst a *torn*
last line: the start of a record, with no end. That alone is dropped, once its games are replayed.
"""

import json
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from filelock import lock_descriptor

from cpmines.errors import InputError
from cpmines.simulation.series import Batch, Series
from cpmines.support.version import VERSION

FORMAT = "cpmines-simulation"
FORMAT_VERSION = 1
_LONGEST_LINE = 100_000


class ResultsFile:
    """An open and locked file. Read `batches` to its end before the first `append`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._name = os.fspath(path)
        self._line = 0
        self._line_end = "\n"
        self._is_ended = True  # Whether the last whole line has its line end.
        self._torn = ""
        with self._faults():
            if Path(path).exists() and not Path(path).is_file():
                raise InputError("results need an ordinary file", self._name)
            mode = "r" if Path(path).exists() and not os.access(path, os.W_OK) else "a+"
            # In Latin-1 a character is a byte, so a torn line's length tells where to cut.
            self._file = Path(path).open(mode, encoding="latin-1", newline="")  # noqa: SIM115
        try:
            self._lock()
            self._header = self._read_header()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with suppress(OSError):  # Closing retries a write whose failure was already reported.
            self._file.close()

    @property
    def seed(self) -> int | None:
        """The seed of the stored games, or None in a new file."""
        return self._header["seed"] if self._header else None

    def batches(self, series: Series) -> Iterator[Batch]:
        """The stored batches, from game 0 on. Refuses a file of another series."""
        if self._header:
            self._check(self._header, series)
            played = 0
            while line := self._read_line(opening={"first": played}):
                batch = self._parse_batch(line, played)
                played += len(batch.won)
                yield batch

    def check_extendable(self, games: int, wins: int) -> None:
        """Refuse to go on with a file that holds this many games, if that would spoil it."""
        if self._header and (theirs := self._header.get("release")) != VERSION:
            raise InputError(
                f"its {games:,} games, {wins:,} of them won, were played by cpmines {theirs}, and "
                f"{VERSION} may play differently: ask for no more games, or name a new file",
                self._name,
            )
        if not self._file.writable():
            raise InputError("cannot keep results in it: it is read-only", self._name)

    def append(self, series: Series, batch: Batch) -> None:
        if not self._header:
            self._header = {"format": FORMAT, "version": FORMAT_VERSION, "release": VERSION}
            self._header |= asdict(series)
            self._write(self._header)
        counts = {"first": batch.first, "games": len(batch.won), "wins": batch.won.count("1")}
        self._write(counts | {"cpu_seconds": batch.cpu_seconds, "won": batch.won})

    def _lock(self) -> None:
        """Lock the open file itself, so that the lock holds whatever name another run gives it.

        The system lifts the lock when the file is closed, however the process ends.
        """
        with self._faults():
            if not lock_descriptor(self._file.fileno(), blocking=False):
                raise InputError("another simulation is using this file", self._name)

    def _read_header(self) -> dict[str, Any] | None:
        with self._faults():
            self._file.seek(0)  # A file that is opened for appending starts at its end.
        line = self._read_line(opening={"format": FORMAT})
        if not line and self._line == 1 and not self._torn.startswith("\0"):
            return None
        header = _parse(line)
        if header.get("format") != FORMAT:
            raise InputError("this is not a results file of cpmines simulate", self._name)
        if (version := header.get("version")) != FORMAT_VERSION:
            raise self._refusal(
                f"this release reads format version {FORMAT_VERSION}, not {version}"
            )
        for field in fields(Series):
            if type(header.get(field.name)) is not field.type:
                raise self._refusal(f"the setting {field.name!r} is missing or damaged")
        return header

    def _check(self, header: dict[str, Any], series: Series) -> None:
        differences = [
            f"{name} {header[name]}, not {value}"
            for name, value in asdict(series).items()
            if header[name] != value
        ]
        if differences:
            raise InputError(f"made with other settings: {'; '.join(differences)}", self._name)

    def _parse_batch(self, line: str, played: int) -> Batch:
        match _parse(line):
            case {
                "first": first,
                "games": games,
                "wins": wins,
                "cpu_seconds": float(seconds) | int(seconds),
                "won": str(won),
            } if won and not won.strip("01") and 0 <= seconds < math.inf:
                if first != played:
                    raise self._refusal(f"expected the batch that begins at game {played}")
                if (games, wins) == (len(won), won.count("1")):
                    return Batch(played, won, seconds)
        raise self._refusal("this batch is damaged; delete it and the lines after it to go on")

    def _read_line(self, opening: dict[str, object]) -> str:
        """The next line that is not blank; "" at the end, or at a torn record with this opening."""
        while True:
            self._line += 1
            with self._faults():
                line: str = self._file.readline(_LONGEST_LINE)
            text = line.rstrip("\r\n")
            if not line:
                return ""
            if line == text and _is_torn(text, opening):
                self._torn = text
                return ""
            self._is_ended = line != text
            self._line_end = line[len(text) :] or self._line_end
            if text.strip():
                return text

    def _write(self, record: dict[str, Any]) -> None:
        with self._faults():
            if self._torn:
                self._file.truncate(self._file.seek(0, os.SEEK_END) - len(self._torn))
            start = "" if self._is_ended else self._line_end
            self._file.write(start + json.dumps(record) + self._line_end)
            self._file.flush()
        self._torn, self._is_ended = "", True

    def _refusal(self, cause: str) -> InputError:
        return InputError(cause, self._name, self._line)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"cannot keep results in it: {error.strerror}", self._name) from None


def _is_torn(last_line: str, opening: dict[str, object]) -> bool:
    written = last_line.rstrip("\0")  # A crash can leave zeros for what was not yet stored.
    start = json.dumps(opening).replace("}", ", ")
    is_cut_short = "}" not in written and len(last_line) < _LONGEST_LINE
    return is_cut_short and start.startswith(written[: len(start)])


def _parse(line: str) -> dict[str, Any]:
    """The JSON object on a line, or an empty one."""
    try:
        record = json.loads(line.encode("latin-1"))
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}
