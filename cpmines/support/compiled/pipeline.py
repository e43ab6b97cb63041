"""What Numba runs when a kernel is first needed for arguments of some types.

Only our kernels are given to these classes, so a program's own use of Numba is left alone.
"""

import pickle
import sys
from functools import partial
from typing import Any

from numba import config
from numba.core.compiler import Compiler, CompileResult
from numba.core.serialize import dumps

from cpmines.support.compiled.cache import Entry
from cpmines.support.compiled.fingerprint import fingerprint, short_hash
from cpmines.support.compiled.linking import (
    InnerLibrary,
    Library,
    SlowEntryLibrary,
    call_by_address,
)
from cpmines.support.compiled.notices import notices
from cpmines.support.compiled.shortcuts import UNUSED_PASSES, remembering, with_room

_BOUNDS_CHECKED = bool(config.BOUNDSCHECK)
"""Whether `NUMBA_BOUNDSCHECK=1` was set at the start. It holds for all kernels of the process."""


class _Pipeline(Compiler):  # type: ignore[misc]
    library: type[Library]

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0] not in UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]

    def _compile_afresh(self, function: Any) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.typingctx = remembering(self.state.typingctx, self.state.flags.nrt)
        # Numba reads the environment again at each compile, but the cache file is already named.
        # Its lock keeps other compiles out meanwhile.
        hosts, config.BOUNDSCHECK = config.BOUNDSCHECK, _BOUNDS_CHECKED
        try:
            return with_room(partial(super().compile_extra, function))
        finally:
            config.BOUNDSCHECK = hosts

    def _offer_to_callers(self, compiled: Any) -> Any:
        """Numba does this itself only after it has emitted the code."""
        target = self.state.targetctx
        target.insert_user_function(compiled.entry_point, compiled.fndesc, [compiled.library])
        return compiled


class Pipeline(_Pipeline):
    """For a kernel with machine code of its own, which is cached."""

    library = SlowEntryLibrary

    def compile_extra(self, function: Any) -> Any:
        name, cpu = function.__name__, self.state.targetctx.codegen().magic_tuple()
        machine = short_hash(function.__module__, cpu, sys.version_info[:2], _BOUNDS_CHECKED)
        options = self.library, self.state.flags.nrt
        entry = Entry(f"{name}-{machine}", fingerprint(function, self.state.args, options))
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
        compiled = self._compile_afresh(function)
        assert not compiled.library.has_dynamic_globals, "a kernel holds no address of a run"
        try:
            entry.write(dumps((compiled.library.callees, compiled._reduce())))
        except OSError as error:
            notices.not_saved(error)
        return compiled


class HotPipeline(Pipeline):
    """The same, with a wrapper that is optimised."""

    library = Library


class InnerPipeline(_Pipeline):
    """For a kernel that has no machine code but that in its callers."""

    library = InnerLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.flags.no_compile = True
        with notices.compiling(function.__name__):
            compiled = self._compile_afresh(function)
        # Numba knows a function by its entry point, which must be a built-in. This one is unique,
        # and raises an error if Python calls the kernel.
        return self._offer_to_callers(compiled._replace(entry_point=object().__dir__))
