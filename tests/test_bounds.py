"""No kernel indexes past an array's end. Compiled code would not notice, so Numba is told to check.

Its checks cover indices, but neither slices, which it clips, nor an index that counts from the end.
The same run shows that `warm-up` leaves nothing to compile, which spares the tests a cold start.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

SURVEY = """
import contextlib, importlib, json, logging, pkgutil, runpy, sys
import cpmines
from numba.core.dispatcher import Dispatcher

logging.basicConfig()
logging.getLogger("cpmines").setLevel("INFO")
with contextlib.suppress(SystemExit):
    runpy.run_module(sys.argv.pop(1), run_name="__main__")
kernels = {}
for found in pkgutil.walk_packages(cpmines.__path__, "cpmines."):
    source = found.module_finder.find_spec(found.name).loader.get_source(found.name)
    if "cpmines.support.compiled" in source:
        for value in vars(importlib.import_module(found.name)).values():
            if isinstance(value, Dispatcher):
                kernels[value.__name__, value.__module__] = value

# A kernel that comes from the cache has its callees inside it, so they are found by their names.
reached, waiting = set(), [kernel for kernel in kernels.values() if kernel.overloads]
while waiting:
    if (kernel := waiting.pop()) not in reached:
        reached.add(kernel)
        named = map(kernel.py_func.__globals__.get, kernel.py_func.__code__.co_names)
        waiting += [value for value in named if isinstance(value, Dispatcher)]
unreached = sorted(name for name, kernel in kernels.items() if kernel not in reached)
cached = [kernel for kernel in reached if not kernel.targetoptions["forceinline"]]
loaded = sorted(f"{kernel.__name__}{types}" for kernel in cached for types in kernel.overloads)
print(json.dumps({"unreached": unreached, "loaded": loaded}))
"""

PLANTED = """
import os, sys
import numpy as np
from cpmines.support.compiled import bare_kernel, inner_kernel

@inner_kernel
def inlined(rows, at):
    return rows[np.uint64(at)].cells[0] + rows[0].cells[at - 1]

@bare_kernel
def outer(rows, at, inner_at):
    return rows[at].cells[0] + inlined(rows, inner_at)

if sys.argv[3:]:
    os.environ["NUMBA_BOUNDSCHECK"] = sys.argv[3]
room = np.zeros(100, [("cells", np.int32, 2)])  # So that an unchecked read does no harm.
outer(room[:4], int(sys.argv[1]), int(sys.argv[2]))
"""


def run(*arguments, checked, **variables):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_BOUNDSCHECK": str(int(checked))}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, cwd=ROOT, env=environment | variables, capture_output=True, text=True
    )


@pytest.fixture
def is_caught(tmp_path):
    (script := tmp_path / "planted.py").write_text(PLANTED)

    def is_caught(*arguments, checked):
        ran = run(script, *arguments, checked=checked, NUMBA_CACHE_DIR=str(tmp_path))
        assert ran.returncode == 0 or "IndexError: index is out of bounds" in ran.stderr
        return ran.returncode != 0

    return is_caught


def test_every_kernel_stays_within_its_arrays_and_was_compiled_by_warm_up():
    warm_up = run("-c", SURVEY, "cpmines", "warm-up", checked=True)
    said, warmed = warm_up.stdout.splitlines()
    assert said == "Everything is compiled.", warm_up.stderr

    ran = run("-c", SURVEY, "tests.every_kernel", checked=True)
    assert ran.returncode == 0, ran.stderr
    used = json.loads(ran.stdout)
    assert not used["unreached"], "tests/every_kernel.py does not reach these kernels"
    # The cache may be left from an earlier run, so silence alone would not prove it.
    assert "Compiling" not in ran.stderr and used["loaded"] == json.loads(warmed)["loaded"]


def test_a_planted_index_is_caught_whatever_the_cache_holds(is_caught):
    assert not is_caught(4, 1, checked=False)
    assert not is_caught(3, 2, checked=True)
    assert is_caught(4, 1, checked=True)
    assert is_caught(0, 4, checked=True)  # In the inlined kernel,
    assert is_caught(0, 3, checked=True)  # and there in a field of a record.
    assert not is_caught(4, 1, checked=False)


def test_a_late_change_of_the_setting_cannot_spoil_the_cache(is_caught):
    assert is_caught(4, 1, "0", checked=True)
    assert not is_caught(4, 1, "1", checked=False)
