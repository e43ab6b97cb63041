"""What CP-SAT can say of a system of any size without counting: a layout, and certain variables."""

from cpmines.engines.proofs.certain import Proof, Prover
from cpmines.engines.proofs.layouts import enumerate_layouts, find_solution
from cpmines.engines.proofs.ruled import RuleProver, solve_with_rules

__all__ = [
    "Proof",
    "Prover",
    "RuleProver",
    "enumerate_layouts",
    "find_solution",
    "solve_with_rules",
]
