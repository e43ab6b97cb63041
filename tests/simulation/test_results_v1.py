"""Users keep their results files, so every later release must pass this. Never edit the sample."""

import shutil
from pathlib import Path

import pytest

from cpmines import InputError, simulate


def test_a_file_of_format_version_1_opens_whole_and_is_not_mixed_with_new_play(tmp_path):
    sample = Path(__file__).with_name("results-v1.jsonl")
    path = shutil.copy(sample, tmp_path)
    game = {"rows": 8, "cols": 9, "mines": 15, "start": "opening", "results": path}
    played = []
    stored = simulate(**game, games=50, progress=played.append)
    assert (stored.wins, stored.seed, played) == (39, 7, [20, 20, 10])

    with pytest.raises(InputError, match=r"50 games, 39 of them won, were played by cpmines 1\.0"):
        simulate(**game, games=57)
    assert Path(path).read_bytes() == sample.read_bytes()
