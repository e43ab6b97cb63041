"""Whatever becomes of the cache, a kernel gives the right answer.

Each run imports some tiny kernels afresh, and so knows nothing of the last but what is on disk.
"""

import errno
import importlib
import logging
import os
import random
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numba
import pytest
from filelock import FileLock

from cpmines import Error
from cpmines.support.compiled import cache, pipeline
from cpmines.support.compiled.notices import Notices, told_before_compiling

ROOT = Path(__file__).parents[2]

KERNELS = """
from cpmines.support.compiled import bare_kernel, inner_kernel
{imports}

@bare_kernel
def callee(x):
    assert x >= 0, "no negatives"
    return x * {factor}

@inner_kernel
def inlined(x):
    return callee(x) + 1

@bare_kernel
def caller(x):
    return inlined(x) * 10

def answer():
    return caller(2)
"""
BOTH = {"caller", "callee"}


class Project:
    """A package of kernels, with a cache of its own."""

    def __init__(self, folder, caplog):
        self.package, self.cache, self._caplog = folder / "tiny", folder / "cache", caplog
        self.package.mkdir()
        self.write("__init__", "")
        self.write("kernels", KERNELS.format(imports="", factor=3))

    def write(self, module, source):
        (self.package / f"{module}.py").write_text(source)

    def load(self):
        for name in [name for name in sys.modules if name.partition(".")[0] == "tiny"]:
            del sys.modules[name]
        importlib.invalidate_caches()
        self._caplog.clear()
        return importlib.import_module("tiny.kernels")

    def run(self):
        """The answer, and the kernels that had to be compiled for it."""
        answer = self.load().answer()
        begun = {record.args[0] for record in self._caplog.records if record.msg == "Compiling %s"}
        return answer, begun - {"inlined"}

    def notes(self):
        return [each.getMessage() for each in self._caplog.records if each.levelno >= logging.INFO]

    def files(self, kernel="*"):
        return sorted(self.cache.rglob(f"{kernel}-*.nbc"))

    def start(self, script):
        paths = os.pathsep.join(map(str, (ROOT, self.package.parent)))
        environment = os.environ | {"PYTHONPATH": paths, "NUMBA_CACHE_DIR": str(self.cache)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-B", "-c", script], env=environment, **pipes)


@pytest.fixture
def project(tmp_path, monkeypatch, caplog):
    project = Project(tmp_path, caplog)
    caplog.set_level(logging.DEBUG, "cpmines.support.compiled")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(project.cache))
    monkeypatch.setattr(numba.config, "reload_config", lambda: None)
    monkeypatch.setattr(pipeline, "notices", Notices())
    return project


def test_a_second_run_compiles_nothing(project):
    assert project.run() == (70, BOTH)
    (note,) = project.notes()
    assert note.endswith("Later runs skip this.")
    assert project.run() == (70, set())
    with pytest.raises(AssertionError, match="no negatives"):
        project.load().caller(-1)


def test_what_is_known_is_told_before_a_compile_and_only_then(project):
    with told_before_compiling("100% known"):
        project.run()
    assert project.notes()[0] == "100% known" and len(project.notes()) == 2
    with told_before_compiling("100% known"):
        project.run()
    assert project.notes() == []


def flip_a_bit(content):
    damaged = bytearray(content)
    damaged[len(content) // 3] ^= 1
    return bytes(damaged)


DAMAGE = {
    "emptied": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "garbage": lambda content: random.Random(0).randbytes(len(content)),
    "zeroed": lambda content: bytes(len(content)),
    "flipped": flip_a_bit,
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("kernel", sorted(BOTH))
def test_a_damaged_file_is_replaced(project, kernel, damage):
    project.run()
    (file,) = project.files(kernel)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    file.chmod(0o444)
    assert project.run() == (70, {kernel})
    assert project.run() == (70, set())


def test_one_kernels_file_does_not_pass_for_anothers(project):
    project.run()
    shutil.copy(*project.files())
    assert project.run() == (70, {"caller"})


def test_a_cached_caller_finds_a_callee_that_another_process_compiled(project):
    project.run()
    project.files("callee")[0].unlink()
    # The first compile gives the second another symbol than the caller knows.
    script = "from tiny.kernels import *; callee(0.5); print(answer())"
    assert project.start(script).communicate()[0] == "70\n"


@pytest.mark.parametrize(
    ("imports", "factor"),
    [
        ("from tiny.constants import FACTOR", "FACTOR"),
        ("from .constants import *", "FACTOR"),
        ("if True:\n    from tiny.relay import DOUBLE as TWICE", "TWICE // 2"),
        ("from tiny import constants", "constants.FACTOR"),
        ("import tiny.relay", "tiny.relay.constants.FACTOR"),
        ("from tiny.constants import TABLE", "TABLE[1000]"),
        ("from tiny.constants import PAIR", "PAIR.factor"),
        ("from tiny.constants import Pair", "Pair(3, 4).factor"),
        ("from tiny.constants import factor", "factor()"),
    ],
)
def test_a_changed_constant_is_seen_however_it_is_imported(project, imports, factor):
    constants = """
import numpy as np
from collections import namedtuple
from cpmines.support.compiled import inner_kernel
FACTOR = {}
TABLE = np.where(np.arange(2000) == 1000, FACTOR, 0)
Pair = namedtuple("Pair", "factor other" if FACTOR == 3 else "other factor")
PAIR = Pair(3, 4)
@inner_kernel
def factor():
    return FACTOR
"""
    project.write("relay", "from tiny import constants\nDOUBLE = 2 * constants.FACTOR")
    project.write("kernels", KERNELS.format(imports=imports, factor=factor))
    for value, answer in (3, 70), (4, 90):
        project.write("constants", constants.format(value))
        assert project.run()[0] == answer
    assert project.run() == (90, set())


def test_a_change_in_the_order_of_an_arguments_fields_is_seen(project):
    source = """
from collections import namedtuple
from cpmines.support.compiled import bare_kernel
Pair = namedtuple("Pair", "{}")
@bare_kernel
def less(pair):
    return pair.a - pair.b
def answer():
    return less(Pair(a=5, b=2))
"""
    for fields in "a b", "b a":
        project.write("kernels", source.format(fields))
        assert project.run() == (3, {"less"})


def test_old_versions_do_not_pile_up(project):
    for factor in range(7):
        project.write("kernels", KERNELS.format(imports="", factor=factor))
        assert project.run() == (20 * factor + 10, BOTH)
    assert len(project.files()) == 4 * len(BOTH)
    assert project.run() == (130, set())
    # Windows allows 260 characters in all.
    assert max(len(str(file.relative_to(project.cache))) for file in project.files()) < 60


def fill_the_disk(monkeypatch):
    write = Path.write_bytes

    def write_half(file, content):
        write(file, content[: len(content) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)


def make_read_only(monkeypatch, folder):
    """Permissions would not stop a test run as root."""
    touch = Path.touch

    def refuse(file):
        if file.is_relative_to(folder):
            raise OSError(errno.EROFS, "Read-only file system")
        touch(file)

    monkeypatch.setattr(Path, "touch", refuse)


def test_a_full_disk_is_noted_once_and_keeps_no_scraps(project, monkeypatch):
    fill_the_disk(monkeypatch)
    assert project.run() == (70, BOTH)
    _, note = project.notes()
    assert "No space left on device" in note and str(project.cache) in note
    assert not project.files()


@pytest.mark.parametrize("obstacle", ["read-only", "a file"])
def test_no_cache_is_promised_where_none_can_be_written(project, monkeypatch, obstacle):
    if obstacle == "a file":
        project.cache.touch()
    else:
        make_read_only(monkeypatch, project.cache)
    assert project.run() == (70, BOTH)
    problem, wait = project.notes()
    assert str(project.cache) in problem and "NUMBA_CACHE_DIR" in problem
    assert "Later runs" not in wait


def test_a_user_with_no_home_has_the_packages_folder(project, monkeypatch):
    def homeless(*_, **__):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(cache, "user_cache_path", homeless)
    monkeypatch.setattr(cache, "_PACKAGE", project.cache)
    assert project.run() == (70, BOTH) and len(project.files()) == 2


def test_a_read_only_cache_is_read_and_the_next_folder_is_written(project, monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "folders", lambda: [project.cache, tmp_path / "next"])
    project.load().callee(1)
    make_read_only(monkeypatch, project.cache)
    assert project.run() == (70, {"caller"})
    assert not project.files("caller")
    assert project.run() == (70, set())


@pytest.mark.parametrize("obstacle", ["read-only", "full"])
def test_a_warm_up_ends_where_nothing_can_be_saved(project, monkeypatch, obstacle):
    if obstacle == "full":
        fill_the_disk(monkeypatch)
    else:
        make_read_only(monkeypatch, project.cache)
    with pytest.raises(Error, match="cannot be saved in"), pipeline.notices.saving_required():
        project.run()


def test_a_folder_that_is_removed_in_mid_compile_is_made_again(project, monkeypatch):
    write = cache.Entry.write

    def remove_and_write(entry, content):
        shutil.rmtree(project.cache, ignore_errors=True)
        write(entry, content)

    monkeypatch.setattr(cache.Entry, "write", remove_and_write)
    assert project.run() == (70, BOTH)
    assert project.run() == (70, {"callee"})


def test_a_process_that_keeps_its_lock_is_not_waited_for_without_end(project, monkeypatch):
    project.run()
    monkeypatch.setattr(cache, "_PATIENCE_SECONDS", 0)
    with ExitStack() as held:
        for file in project.files():
            file.unlink()
            held.enter_context(FileLock(f"{str(file).rpartition('-')[0]}.lock"))
        assert project.run() == (70, BOTH)


def test_processes_that_start_together_share_one_compile(project):
    script = """
from cpmines.support.compiled.cache import Entry
from tiny.kernels import answer
locked, write = Entry.locked, Entry.write
def meet_and_lock(entry):
    Entry.locked = locked
    input("missed\\n")
    return locked(entry)
Entry.locked, Entry.write = meet_and_lock, lambda *both: print("compiled") or write(*both)
print(answer())
"""
    processes = [project.start(script) for _ in range(2)]
    assert [process.stdout.readline() for process in processes] == ["missed\n"] * 2
    for process in processes:
        print(file=process.stdin, flush=True)
    lines = [line for process in processes for line in process.communicate()[0].split()]
    assert sorted(lines) == ["70", "70", "compiled", "compiled"]
