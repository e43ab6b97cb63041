"""Three questions about a board, which can be asked apart.

`find_layout` asks whether it has a layout, `certain_cells` which cells are the same in all of
them, and `solve` how many there are. None of the engines is loaded until it is needed.
"""

from cpmines.engines.certainty import certain_cells
from cpmines.engines.methods import ENGINES, find_layout
from cpmines.engines.solving import sample, solve, solve_promptly

__all__ = ["ENGINES", "certain_cells", "find_layout", "sample", "solve", "solve_promptly"]
