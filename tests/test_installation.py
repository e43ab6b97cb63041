"""What the user is told of a missing extra, and of a compile."""

import os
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


@pytest.mark.parametrize("writable", [True, False])
def test_the_compile_notice_promises_a_cache_only_if_there_is_one(writable, tmp_path):
    # Permissions would not stop a test run as root.
    refuse = "tempfile.TemporaryFile = lambda **_: open('')"
    script = f"""
import logging, tempfile
logging.basicConfig(); logging.getLogger("cpmines").setLevel("INFO")
{"" if writable else refuse}
from cpmines.support.compiled import kernel
def one(): return 1
one.__module__ = "cpmines.support.compiled"
kernel(one)()
"""
    (file := tmp_path / "script.py").write_text(script)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": str(ROOT)}
    run = subprocess.run([sys.executable, file], env=environment, capture_output=True, text=True)
    assert run.returncode == 0 and "a minute or two" in run.stderr
    assert ("Later runs skip this" in run.stderr) == writable
    assert ("NUMBA_CACHE_DIR" in run.stderr) != writable


def test_the_hosts_own_numba_is_left_alone():
    script = """
import numba, cpmines
from numba.core import event
cpmines.solve(cpmines.Board.from_array([[1, cpmines.COVERED]]), engine="dp")
@numba.experimental.jitclass([("mines", numba.int64)])
class Counter:
    def __init__(self): self.mines = 99
assert Counter().mines == 99
assert not any(event._registered.values())
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
