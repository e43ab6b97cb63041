"""Linking kernels so that LLVM optimises and emits each of them once.

Numba makes machine code of every function, and then does so again in each of its callers, and in
theirs. For kernels that call each other six deep, that is two thirds of the compile. Here an inner
kernel stays LLVM's IR until it is inlined, and any other is called at the address of its one copy.
"""

import sys
from typing import Any, NamedTuple

from llvmlite.binding import add_symbol
from numba.core.codegen import JITCodeLibrary

_WRAPPER_PREFIX = "_ZN7cpython"


class Callee(NamedTuple):
    """A kernel with machine code of its own, as the code of its callers knows it."""

    module: str
    name: str
    types: tuple[Any, ...]
    symbol: str

    def link(self) -> None:
        """Load it for a caller from the cache. Its symbol differs from one compile to the next."""
        kernel = getattr(sys.modules[self.module], self.name)
        kernel.compile(self.types)
        compiled = kernel.overloads[self.types]
        address = compiled.library.get_pointer_to_function(compiled.fndesc.mangled_name)
        add_symbol(self.symbol, address)


_callees: dict[object, Callee] = {}


def call_by_address(function: Any, compiled: Any) -> None:
    """Have the kernels that call this one refer to its machine code, and not copy it."""
    _callees[compiled.library] = Callee(
        function.__module__,
        function.__name__,
        compiled.signature.args,
        compiled.fndesc.mangled_name,
    )


class Library(JITCodeLibrary):  # type: ignore[misc]
    """The code of one kernel, with that of the inner kernels that it calls."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.enable_object_caching()
        self.callees: set[Callee] = set()

    def add_linking_library(self, library: Any) -> None:
        if library in _callees:
            self.callees.add(_callees[library])
        else:
            super().add_linking_library(library)
            if isinstance(library, InnerLibrary):
                self.callees |= library.callees


class SlowEntryLibrary(Library):
    """Its *wrapper*, the code that unpacks arguments from Python, is left unoptimised."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.name.startswith(_WRAPPER_PREFIX):
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)


class InnerLibrary(Library):
    """Code that is only tidied, and left to its callers to optimise and emit."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
