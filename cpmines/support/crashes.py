"""How the command ends on an exception that nothing expected.

Python's own ending has status 1, which here means that the answer is no. This needs no library,
since the fault may be that one would not load.
"""

import os
import sys
from contextlib import suppress
from typing import NoReturn

EXIT_STATUS = 70
"""`EX_SOFTWARE` of sysexits.h."""


def crash(fault: BaseException) -> NoReturn:
    """Say what failed, and exit at once: Python would wait for every thread that is still busy."""
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError):
        if sys.flags.dev_mode:
            sys.__excepthook__(type(fault), fault, fault.__traceback__)
        else:
            print(
                f"Error: cpmines failed unexpectedly, with {fault!r}."
                " For the traceback, run it as: python -X dev -m cpmines ...",
                file=sys.stderr,
            )
        sys.stderr.flush()
    os._exit(EXIT_STATUS)
