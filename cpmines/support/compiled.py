"""How kernels are compiled. Importing this loads Numba, so only modules of kernels do."""

import hashlib
import logging
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, njit, typeof
from numba.core.compiler import Compiler

from cpmines.budget import Budget

Function = TypeVar("Function", bound=Callable[..., Any])

_BOUNDS_CHECKED = bool(config.BOUNDSCHECK)
"""Whether `NUMBA_BOUNDSCHECK=1` was set at the start. It holds for all kernels of the process."""
_OUR_IMPORTS = re.compile(rb"^from (cpmines[\w.]*) import", re.MULTILINE)
_loaded: dict[object, object] = {}


def kernel(function: Function) -> Function:
    """Compile on first use and keep the machine code on disk."""
    return _compile(function)


def bare_kernel(function: Function) -> Function:
    """A kernel that creates no array and returns none, and so need not count references.

    Counting them, for each array of a tuple at each call, can cost more than the work itself.
    """
    return _compile(function, _nrt=False)


def inner_kernel(function: Function) -> Function:
    """A bare kernel that only other kernels call. It is inlined, and so passed no arrays."""
    return _compile(function, _nrt=False, no_cpython_wrapper=True, forceinline=True)


def pasted_kernel(function: Function) -> Function:
    """An inner kernel that is never compiled alone: Numba pastes it into its one caller.

    Each compile optimises anew all that a kernel calls, so this saves seconds above a large one.
    """
    return _compile(function, _nrt=False, inline="always")


def load(budget: Budget, function: Function, *arguments: object) -> Function:
    """Compile a kernel for arguments like these, or read it from the cache, with the clock stopped.

    Call it before `Budget.run` too: Ctrl-C cannot reach a compile in another thread.

    Returns the machine code for the first arguments that it was given. Calling that skips Numba's
    look at their types, which takes microseconds for nested tuples, so the types must be the same.
    """
    if function not in _loaded:
        with budget.paused():
            _loaded[function] = cast(Any, function).compile(tuple(map(typeof, arguments)))
    return cast(Function, _loaded[function])


def _compile(function: Function, **options: object) -> Function:
    # Numba names a cache file after the function, and watches only the function's own file. With
    # these in the name, it also tells apart the versions of what the function calls, and code with
    # bounds checks from code without.
    function.__qualname__ += f"_{_fingerprint(function.__module__)}"
    function.__qualname__ += "_checked" if _BOUNDS_CHECKED else ""
    settings = {"nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy", **options}
    settings["pipeline_class"] = _KernelCompiler
    try:
        return cast(Function, njit(function, cache=True, **settings))
    except RuntimeError:  # No folder is writable: compile anew in each process.
        _KernelCompiler.outlook = "To do it once, set NUMBA_CACHE_DIR to a writable folder."
        return cast(Function, njit(function, **settings))


@cache
def _fingerprint(name: str) -> str:
    """A hash of a module's source and of every module of ours that it imports names from.

    Numba freezes constants into the code, so a module that holds nothing else counts too.
    """
    source = Path(str(sys.modules[name].__file__)).read_bytes()
    digest = hashlib.sha256(source)
    for imported in _OUR_IMPORTS.findall(source):
        digest.update(_fingerprint(imported.decode()).encode())
    return digest.hexdigest()[:10]


class _KernelCompiler(Compiler):  # type: ignore[misc]
    """Logs once that a compile has begun, and keeps to one setting of the bounds checks.

    Only our kernels are given to it. A listener for Numba's events would hear the host's too.
    """

    announced = False
    outlook = "Later runs skip this."

    def define_pipelines(self) -> Any:
        if not _KernelCompiler.announced:
            _KernelCompiler.announced = True
            logging.getLogger(__name__).info(
                f"Compiling for this machine, which can take a minute or two. {self.outlook}"
            )
        return super().define_pipelines()

    def compile_extra(self, function: Any) -> Any:
        # Numba reads the environment again at each compile, but the cache file is already named.
        # Its lock keeps other compiles out meanwhile.
        hosts, config.BOUNDSCHECK = config.BOUNDSCHECK, _BOUNDS_CHECKED
        try:
            return super().compile_extra(function)
        finally:
            config.BOUNDSCHECK = hosts
