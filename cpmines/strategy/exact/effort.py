"""The cap on listing and searching. It counts work, not seconds, so play is the same everywhere.

The unit of work is reading what one cell shows in one layout. What is charged decides when a
search gives up, so a change to any charge changes seeded games.
"""

import numpy as np

from cpmines.support.compiled import inner_kernel
from cpmines.support.records import Record, record_type

EFFORT = record_type(
    work_left=np.int64,
    nodes=np.int64,  # The sets of layouts whose moves the search has listed.
    stopped=np.bool_,  # Set by another thread.
)


@inner_kernel
def must_give_up(effort: Record) -> bool:
    return bool((effort.work_left < 0) | effort.stopped)
