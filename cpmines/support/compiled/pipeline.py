"""What Numba runs when a kernel is first needed for arguments of some types.

Only our kernels are given to these classes, so a program's own use of Numba is left alone.
"""

import copy
import gc
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numba import config, types
from numba.core.compiler import Compiler, CompileResult
from numba.core.serialize import dumps
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

from cpmines.support.compiled.cache import Entry
from cpmines.support.compiled.fingerprint import fingerprint, short_hash
from cpmines.support.compiled.linking import InnerLibrary, Library, call_by_address
from cpmines.support.compiled.notices import notices

_BOUNDS_CHECKED = bool(config.BOUNDSCHECK)
"""Whether `NUMBA_BOUNDSCHECK=1` was set at the start. It holds for all kernels of the process."""

_UNUSED_PASSES = InlineClosureLikes, NopythonRewrites
"""They are for closures, comprehensions and whole-array arithmetic, which kernels do without."""

_signatures: dict[object, object] = {}


class _Pipeline(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0] not in _UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]

    def _compile_into(self, library: type[Library], function: Any) -> Any:
        self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.typingctx = _remembering(self.state.typingctx, self.state.flags.nrt)
        with _our_settings():
            return super().compile_extra(function)

    def _offer_to_callers(self, compiled: Any) -> Any:
        """Numba does this itself only after it has emitted the code."""
        target = self.state.targetctx
        target.insert_user_function(compiled.entry_point, compiled.fndesc, [compiled.library])
        return compiled


class Pipeline(_Pipeline):
    """For a kernel with machine code of its own, which is cached."""

    def compile_extra(self, function: Any) -> Any:
        name, cpu = function.__name__, self.state.targetctx.codegen().magic_tuple()
        machine = short_hash(function.__module__, cpu, sys.version_info[:2], _BOUNDS_CHECKED)
        entry = Entry(f"{name}-{machine}", fingerprint(function, self.state.args))
        compiled = self._read(entry)
        if not compiled:
            with notices.compiling(name), entry.locked():
                compiled = self._read(entry) or self._compile_and_write(function, entry)
        call_by_address(function, compiled)
        return compiled

    def _read(self, entry: Entry) -> Any:
        content = entry.read()
        if content is None:
            return None
        callees, parts = pickle.loads(content)
        for callee in callees:
            callee.link()
        return self._offer_to_callers(CompileResult._rebuild(self.state.targetctx, *parts))

    def _compile_and_write(self, function: Any, entry: Entry) -> Any:
        compiled = self._compile_into(Library, function)
        assert not compiled.library.has_dynamic_globals, "a kernel holds no address of a run"
        try:
            entry.write(dumps((compiled.library.callees, compiled._reduce())))
        except OSError as error:
            notices.not_saved(error)
        return compiled


class InnerPipeline(_Pipeline):
    """For a kernel that has no machine code but that in its callers."""

    def compile_extra(self, function: Any) -> Any:
        self.state.flags.no_compile = True
        with notices.compiling(function.__name__):
            compiled = self._compile_into(InnerLibrary, function)
        # Numba knows a function by its entry point, which must be a built-in. This one is unique,
        # and raises an error if Python calls the kernel.
        return self._offer_to_callers(compiled._replace(entry_point=object().__dir__))


def _remembering(context: Any, counts_references: bool) -> Any:
    """A typing context that works out each call such as `int64 + int64` once.

    Numba tries dozens of templates for it, at each place and in each round of its inference.
    """

    def resolve(function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or not isinstance(function, types.Function):
            return context.resolve_function_type(function, arguments, keywords)
        call = function, tuple(arguments), counts_references
        if call not in _signatures:
            _signatures[call] = context.resolve_function_type(function, arguments, keywords)
        return _signatures[call]

    remembering = copy.copy(context)
    remembering.resolve_function_type = resolve
    return remembering


@contextmanager
def _our_settings() -> Iterator[None]:
    """Numba's lock keeps other compiles out meanwhile."""
    # Numba reads the environment again at each compile, but the cache file is already named.
    hosts, config.BOUNDSCHECK = config.BOUNDSCHECK, _BOUNDS_CHECKED
    # A compile makes millions of objects and keeps most, so collecting finds little.
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        config.BOUNDSCHECK = hosts
        if collecting:
            gc.enable()
