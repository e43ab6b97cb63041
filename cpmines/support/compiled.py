"""How kernels are compiled. Importing this loads Numba, so only modules of kernels do."""

import hashlib
import logging
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit, typeof
from numba.core.compiler import Compiler

from cpmines.budget import Budget

Function = TypeVar("Function", bound=Callable[..., Any])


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


def load(budget: Budget, function: Any, *arguments: object) -> None:
    """Compile a kernel for arguments like these, or read it from the cache, with the clock stopped.

    Call it before `Budget.run` too: Ctrl-C cannot reach a compile in another thread.
    """
    if not function.overloads:
        with budget.paused():
            function.compile(tuple(map(typeof, arguments)))


def _compile(function: Function, **options: object) -> Function:
    # Numba names a cache file after the function and watches only the function's own file.
    # With this in the name, a change to a kernel that it calls is noticed too.
    function.__qualname__ += f"_{_fingerprint(function.__module__)}"
    settings = {"nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy", **options}
    settings["pipeline_class"] = _AnnouncingCompiler
    try:
        return cast(Function, njit(function, cache=True, **settings))
    except RuntimeError:  # No folder is writable: compile anew in each process.
        _AnnouncingCompiler.outlook = "To do it once, set NUMBA_CACHE_DIR to a writable folder."
        return cast(Function, njit(function, **settings))


@cache
def _fingerprint(name: str) -> str:
    """A hash of a module's source and of every module of ours that it takes definitions from."""
    module = sys.modules[name]
    digest = hashlib.sha256(Path(str(module.__file__)).read_bytes())
    homes = {str(getattr(value, "__module__", "")) for value in vars(module).values()}
    for home in sorted(homes - {name}):
        if home.startswith("cpmines."):
            digest.update(_fingerprint(home).encode())
    return digest.hexdigest()[:10]


class _AnnouncingCompiler(Compiler):  # type: ignore[misc]
    """Logs once that a compile has begun, which the commands pass on to the user.

    Only our kernels are given to it. A listener for Numba's events would hear the host's too.
    """

    announced = False
    outlook = "Later runs skip this."

    def define_pipelines(self) -> Any:
        if not _AnnouncingCompiler.announced:
            _AnnouncingCompiler.announced = True
            logging.getLogger(__name__).info(
                f"Compiling for this machine, which can take a minute or two. {self.outlook}"
            )
        return super().define_pipelines()
