"""How kernels are compiled. Importing this loads Numba, so only modules of kernels do.

    pipeline      finds a kernel in the cache, or else compiles it
    linking       joins kernels so that LLVM works on each only once
    shortcuts     shorten the rest of a compile
    fingerprint   tells whether cached code is still that of its kernel
    cache         keeps the files
    notices       logs the wait

The first three reach into `numba.core`. Try them with the oldest and the newest Numba allowed.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit, typeof

from cpmines.budget import Budget
from cpmines.support.compiled.pipeline import HotPipeline, InnerPipeline, Pipeline

Function = TypeVar("Function", bound=Callable[..., Any])

_loaded: dict[object, object] = {}


def kernel(function: Function) -> Function:
    """Compile on first use and keep the machine code on disk."""
    return _compile(function, Pipeline, _nrt=True, forceinline=False)


def bare_kernel(function: Function) -> Function:
    """A kernel that creates no array and returns none, and so need not count references.

    Counting them, for each array of a tuple at each call, can cost more than the work itself.
    """
    return _compile(function, Pipeline, _nrt=False, forceinline=False)


def hot_kernel(function: Function) -> Function:
    """A bare kernel that Python calls very often, so the unpacking of its arguments is optimised.

    For a tuple of many arrays, that saves a microsecond a call and costs 0.2 s of compiling.
    """
    return _compile(function, HotPipeline, _nrt=False, forceinline=False)


def inner_kernel(function: Function) -> Function:
    """A bare kernel that only other kernels call. It is inlined, and so passed no arrays.

    LLVM works on it anew at each call, so a large one with several calls is better left bare.
    """
    return _compile(function, InnerPipeline, _nrt=False, forceinline=True, no_cpython_wrapper=True)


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


def _compile(function: Function, pipeline: type, **options: object) -> Function:
    # A kernel inherits from its first caller each option that it does not set.
    options |= {"nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(Function, njit(function, pipeline_class=pipeline, **options))
