"""Mastermind: its rules, and strategies that break codes. The names in `__all__` are public."""

from cpmines.mastermind.breaker import Codebreaker, Contradiction
from cpmines.mastermind.evaluation import Evaluation
from cpmines.mastermind.notation import score
from cpmines.mastermind.reach import STRATEGIES
from cpmines.mastermind.rules import Turn

__all__ = ["STRATEGIES", "Codebreaker", "Contradiction", "Evaluation", "Turn", "score"]
