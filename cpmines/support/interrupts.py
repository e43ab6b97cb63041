"""How the command ends on Ctrl-C or a `kill`: it undoes what is half done, and exits on the spot.

A `KeyboardInterrupt` will not do. Raised in a callback from LLVM it is swallowed, or leaves LLVM
to crash, and raised while an extension module loads it becomes an `ImportError`.
"""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

EXIT_STATUS = 130
_PATIENCE_SECONDS = 0.2
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # The last is Ctrl-Break on Windows.
_ENDINGS = [each for each in signal.Signals if each.name in _NAMES]
_undos: list[Callable[[], object]] = []


def exit_on_interrupt() -> None:
    """For the command alone: a program that imports cpmines keeps its own handlers."""
    for ending in _ENDINGS:
        if signal.getsignal(ending) is not signal.SIG_IGN:  # As in a background job, or by nohup.
            signal.signal(ending, _exit)
    _watch_for_a_busy_main_thread()


@contextmanager
def on_interrupt(undo: Callable[[], object]) -> Iterator[None]:
    """Call `undo` if a signal ends the command in this block, since no `finally` will run.

    It may be called between any two bytecodes, so it must take no lock and use no buffered stream.
    """
    _undos.append(undo)
    try:
        yield
    finally:
        _undos.remove(undo)


@contextmanager
def leaving_it_to(ask_to_end: Callable[[], object]) -> Iterator[None]:
    """In this block Ctrl-C only calls `ask_to_end`: for code that must close itself in order."""
    ours = signal.getsignal(signal.SIGINT) is _exit
    if ours:
        signal.signal(signal.SIGINT, lambda *_: ask_to_end())
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, _exit)


def _exit(ending: int, _: object) -> None:
    for undo in _undos[::-1]:
        with suppress(OSError):
            undo()
    if sys.platform != "win32" and ending != signal.SIGINT:
        # Die of the signal, as whoever sent it expects. Only the main thread can arrange that.
        # On Windows it would give status 3, which here means a limit.
        with suppress(ValueError):
            signal.signal(ending, signal.SIG_DFL)
            signal.raise_signal(ending)
    os._exit(128 + ending)


def _watch_for_a_busy_main_thread() -> None:
    """A handler waits for the main thread's next bytecode, and one call of LLVM takes seconds."""
    import socket  # Here, so that the handler is in place sooner.
    import threading

    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach(), warn_on_full_buffer=False)

    def watch() -> None:
        while received := heard.recv(1):
            if signal.getsignal(received[0]) is _exit:
                time.sleep(_PATIENCE_SECONDS)  # A main thread that is writing must stop first.
                _exit(received[0], None)

    threading.Thread(target=watch, daemon=True).start()
