import json
from contextlib import closing
from pathlib import Path

import pytest

from cpmines import InputError, simulate
from cpmines.simulation import batches
from cpmines.simulation.results_file import ResultsFile
from tests.systems import needs_links

GAME = {"rows": 5, "cols": 6, "mines": 7, "seed": 3}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A file of three batches of ten games."""
    monkeypatch.setitem(batches.BATCH_GAMES, "standard", 10)
    path = tmp_path / "results.jsonl"
    simulate(**GAME, games=30, results=path)
    return path


def stored_games(path):
    return "".join(json.loads(line)["won"] for line in path.read_text().splitlines()[1:])


def test_a_file_cut_anywhere_resumes_to_the_same_games(stored):
    whole, games = stored.read_bytes(), stored_games(stored)
    line_ends = [place + 1 for place, byte in enumerate(whole) if byte == ord("\n")]
    for length in {*range(0, len(whole), 13), *line_ends, *(end - 1 for end in line_ends)}:
        stored.write_bytes(whole[:length])
        assert simulate(**GAME, games=30, results=stored).wins == games.count("1")
        assert stored_games(stored) == games


SAVED = {
    "no final newline": lambda data: data.rstrip(),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "CR, no final one": lambda data: data.replace(b"\n", b"\r").rstrip(),
    "blank lines": lambda data: data.replace(b"\n", b"\n\n") + b" ",
    "byte order mark": lambda data: b"\xef\xbb\xbf" + data,
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_saved_by_an_editor_loses_nothing(stored, way):
    whole = simulate(**GAME, games=30, results=stored)
    stored.write_bytes(saved := SAVED[way](stored.read_bytes()))
    assert simulate(**GAME, games=30, results=stored) == whole  # The CPU time too: no replay.
    assert stored.read_bytes() == saved

    longer = simulate(**GAME, games=50, results=stored)
    assert stored.read_bytes().startswith(saved)
    assert simulate(**GAME, games=50, results=stored) == longer


@pytest.mark.parametrize("torn", [b'{"first": 30, "ga', b'{"fi\0\0\0', b"\0\0"])
def test_a_torn_line_stays_until_its_games_are_replayed(stored, torn):
    stored.write_bytes(before := stored.read_bytes() + torn)
    simulate(**GAME, games=30, results=stored)
    assert stored.read_bytes() == before
    simulate(**GAME, games=40, results=stored)
    assert len(stored_games(stored)) == 40


@pytest.mark.parametrize("last", [b"my notes", b'{"first": 30}', b'{"first": 7, "games"'])
def test_a_last_line_that_is_not_torn_is_never_dropped(stored, last):
    stored.write_bytes(before := stored.read_bytes() + last)
    with pytest.raises(InputError, match="line 5: this batch is damaged"):
        simulate(**GAME, games=40, results=stored)
    assert stored.read_bytes() == before


def test_a_read_only_file_is_read(stored, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # Permissions would not stop root.
    assert simulate(**GAME, games=30, results=stored).wins == stored_games(stored).count("1")
    with pytest.raises(InputError, match="read-only"):
        simulate(**GAME, games=31, results=stored)


@pytest.mark.parametrize(
    "link", [pytest.param(Path.symlink_to, marks=needs_links), Path.hardlink_to]
)
def test_a_file_in_use_is_refused_by_any_name_until_it_is_closed(stored, link):
    link(alias := stored.with_name("alias"), stored)
    with closing(ResultsFile(stored)), pytest.raises(InputError, match="another simulation"):
        simulate(**GAME, games=40, results=alias)
    simulate(**GAME, games=40, results=alias)
    assert len(stored_games(stored)) == 40
    assert set(stored.parent.iterdir()) == {stored, alias}  # There is no lock file.


def test_more_or_fewer_games_and_no_seed(stored):
    for games, kept in (14, 30), (45, 45), (61, 61), (1, 61):
        before = stored.read_bytes()
        resumed = simulate(**GAME | {"seed": None}, games=games, results=stored)
        assert resumed.history == simulate(**GAME, games=games).history
        assert stored.read_bytes().startswith(before)
        assert len(stored_games(stored)) == kept


@pytest.mark.parametrize(
    "change",
    [
        {"rows": 6},
        {"cols": 5},
        {"mines": 8},
        {"seed": 0},
        {"start": "opening"},
        {"strategy": "safest"},
    ],
)
def test_other_settings_are_refused(stored, change):
    before = stored.read_bytes() + b'{"first": 30, "ga'
    stored.write_bytes(before)
    with pytest.raises(InputError, match=f"other settings: {next(iter(change))} "):
        simulate(**GAME | change, games=40, results=stored)
    assert stored.read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [b"notes", b"notes\n", b"\n", b'{"a": 1}', b"[1]\n", b"\x89PNG\xff\n", b"[" * 10**6, b"\0"],
    ids=lambda content: repr(content[:8]),
)
def test_other_files_are_left_alone(tmp_path, content):
    path = tmp_path / "other"
    path.write_bytes(content)
    with pytest.raises(InputError, match="not a results file"):
        simulate(**GAME, games=5, results=path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "line 1: .* version 1, not 2"),
        ('"seed": 3', '"seed": "3"', "line 1: the setting 'seed'"),
        ('"first": 10', '"first": 0', "line 3: expected the batch that begins at game 10"),
        ('"first": 20, "games": 10', '"first": 20, "games": 11', "line 4: this batch is damaged"),
        ('"won": "', '"won": "x', "line 2: this batch is damaged"),
        ('{"first": 10', "{", "line 3: this batch is damaged"),
    ],
)
def test_damage_is_named_and_left_alone(stored, old, new, message):
    damaged = stored.read_text().replace(old, new)
    stored.write_text(damaged)
    with pytest.raises(InputError, match=message):
        simulate(**GAME, games=40, results=stored)
    assert stored.read_text() == damaged


@pytest.mark.parametrize("name", [".", "missing/results.jsonl"])
def test_a_path_that_cannot_hold_results(tmp_path, name):
    with pytest.raises(InputError, match="results"):
        simulate(**GAME, games=5, results=tmp_path / name)
