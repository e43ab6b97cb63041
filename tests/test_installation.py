"""What the user is told of a missing extra, and what a compile leaves alone."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from cpmines import InputError
from cpmines.support.extras import EXTRAS, require_extra

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("extra", EXTRAS)
def test_a_missing_extra_names_its_own_requirement(extra, monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    (requirement,) = project["optional-dependencies"][extra]
    monkeypatch.setitem(sys.modules, EXTRAS[extra][0], None)
    with pytest.raises(InputError) as refusal:
        require_extra(extra, "this")
    assert str(refusal.value).endswith(f'pip install "{requirement}"')


def test_the_hosts_own_numba_is_left_alone():
    script = """
import gc, numba, cpmines
from numba.core import event
cpmines.solve(cpmines.Board.from_array([[1, cpmines.COVERED]]), engine="dp")
@numba.experimental.jitclass([("mines", numba.int64)])
class Counter:
    def __init__(self): self.mines = 99
assert Counter().mines == 99
assert gc.isenabled()
assert not any(event._registered.values())
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
