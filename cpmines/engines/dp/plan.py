"""Which tables to join, in what order: the minimum-degree plan of `model.plan`, compiled."""

from cpmines.engines.dp.workspace import MOST_OPEN, Workspace
from cpmines.model.plan import FIRST_LIMIT
from cpmines.support.compiled import inner_kernel

_STALE, _CLOSED = -1, -2  # In place of a degree.


@inner_kernel
def plan_joins(work: Workspace) -> bool:
    """Append a table for each join; false if one would be too wide."""
    tally = work.tally[0]
    pending, count = work.queue, tally.equations
    for equation in range(count):
        pending[equation] = equation
        work.equations[equation].degree = _STALE

    limit = FIRST_LIMIT
    while count:
        kept = 0
        for equation in pending[:count]:
            record = work.equations[equation]
            if record.degree == _STALE:
                record.degree = _degree(work, equation)
            if 0 <= record.degree <= limit and not _close(work, equation):
                return False
            pending[kept] = equation
            kept += record.degree != _CLOSED
        limit += kept == count
        count = kept
        if tally.stop:
            return False

    # The components are joined in pairs, then those in pairs, which keeps polynomials short.
    table, single = 0, -1
    while table < tally.tables:
        if work.tables[table].owner == table:
            if single >= 0:
                _join(work, single, table)
            single = table if single < 0 else -1
        table += 1
    return True


@inner_kernel
def _gather(work: Workspace, equation: int) -> int:
    """Update the equation's members to the distinct tables that now hold them, narrowest first."""
    record, members, tables = work.equations[equation], work.members[equation], work.tables
    count = 0
    for place in range(record.boxes):
        table = members[place]
        while tables[table].owner != table:
            tables[table].owner = tables[tables[table].owner].owner
            table = tables[table].owner
        known = False
        for earlier in range(count):
            known |= members[earlier] == table
        if not known:
            at = count
            while at and tables[members[at - 1]].width > tables[table].width:
                members[at] = members[at - 1]
                at -= 1
            members[at] = table
            count += 1
    record.boxes = count
    return count


@inner_kernel
def _degree(work: Workspace, equation: int) -> int:
    count = _gather(work, equation)
    degree = 0
    for member in range(count):
        degree += _see(work, work.members[equation, member])
    for member in range(count):
        table = work.members[equation, member]
        for place in range(work.tables[table].width):
            work.equations[work.open[table, place]].seen = 0
    return degree


@inner_kernel
def _see(work: Workspace, table: int) -> int:
    """Add a table's cells to `seen`; how many equations that opens, less those that it closes."""
    opened = 0
    for place in range(work.tables[table].width):
        record = work.equations[work.open[table, place]]
        opened += record.seen == 0
        record.seen += work.tables[table].cells >> 4 * place & 15
        opened -= record.seen == record.need + record.spare
    return opened


@inner_kernel
def _close(work: Workspace, equation: int) -> bool:
    """Join all the tables of an equation, which `_gather` has listed."""
    joined = work.members[equation, 0]
    for member in range(1, work.equations[equation].boxes):
        joined = _join(work, joined, work.members[equation, member])
        if work.tables[joined].width > MOST_OPEN:
            return False
    work.equations[equation].degree = _CLOSED
    return True


@inner_kernel
def _join(work: Workspace, left: int, right: int) -> int:
    joined: int = work.tally[0].tables
    work.tally[0].tables += 1
    table = work.tables[joined]
    table.left, table.right, table.width, table.cells = left, right, 0, 0
    table.owner = work.tables[left].owner = work.tables[right].owner = joined
    _see(work, left)
    _see(work, right)
    for part in (table.left, table.right):
        for place in range(work.tables[part].width):
            equation = work.open[part, place]
            record = work.equations[equation]
            if record.seen == record.need + record.spare:
                record.degree = _CLOSED
            elif record.seen:
                record.degree = _STALE
                work.open[joined, table.width] = equation
                table.cells |= record.seen << 4 * min(table.width, MOST_OPEN)
                table.width += 1
            record.seen = 0
    return joined
