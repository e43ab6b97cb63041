from .board import COVERED as COVERED, FLAG as FLAG, Board as Board
from .engines import sample as sample, solve as solve
from .engines.modelling import layouts as layouts, to_cpsat as to_cpsat
from .errors import (
    DoubtfulPicture as DoubtfulPicture,
    Error as Error,
    InconsistentBoard as InconsistentBoard,
    InputError as InputError,
    LimitReached as LimitReached,
)
from .formats.writers import format_board as format_board, write_board as write_board
from .game.fair import FairGame as FairGame
from .game.generation import Deal as Deal, generate as generate
from .puzzle import Puzzle as Puzzle
from .reading import (
    parse_board as parse_board,
    parse_puzzle as parse_puzzle,
    read_board as read_board,
    read_puzzle as read_puzzle,
)
from .reasons.explanation import Explanation as Explanation, Step as Step, explain as explain
from .reasons.verdict import Verdict as Verdict, check as check, must_guess as must_guess
from .reduction.building import Reduction as Reduction, reduce as reduce
from .reduction.dimacs import parse_formula as parse_formula, read_formula as read_formula
from .reduction.formula import Formula as Formula
from .reduction.gadgets import Gadget as Gadget, verify_gadgets as verify_gadgets
from .reduction.verification import Verification as Verification, verify as verify
from .result import Result as Result
from .simulation.runner import simulate as simulate
from .simulation.tally import Simulation as Simulation
from .strategy.advice import advise as advise
from .strategy.moves import Advice as Advice, Move as Move
