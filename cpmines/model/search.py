"""Running CP-SAT so that its answers can be trusted and it can be stopped."""

from collections.abc import Callable, Sequence

from ortools.sat.python import cp_model

from cpmines.budget import Budget


class Model(cp_model.CpModel):
    """A `CpModel` without its old CamelCase names, which take longer to add than a small solve."""

    def _add_pre_pep8_methods(self) -> None:
        pass


def copy_of(model: cp_model.CpModel) -> Model:
    copy = Model()
    copy.proto.copy_from(model.proto)
    return copy


def fix(model: cp_model.CpModel, literals: Sequence[int]) -> None:
    """Require literals as CP-SAT writes them: a boolean's index, or its complement for false."""
    model.proto.constraints.add().bool_and.literals.extend(literals)


def new_solver(*, lean: bool = True) -> cp_model.CpSolver:
    """A repeatable solver. A lean one skips the presolving that small models do not repay."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1  # More workers lose and repeat solutions when enumerating.
    parameters.catch_sigint_signal = False  # Its handler would take Ctrl-C from Python for good.
    if lean:
        parameters.cp_model_presolve = False
        parameters.linearization_level = 0
        parameters.symmetry_level = 0
        parameters.cp_model_probing_level = 0
    return solver


def is_feasible(
    solver: cp_model.CpSolver, model: cp_model.CpModel, budget: Budget, *, brief: bool = False
) -> bool:
    """Solve, leaving any solution in the solver. Raises `LimitReached` if time ran out first.

    A `brief` search is one too small to keep Ctrl-C waiting, so it is spared a thread.
    """
    if (found := decide(solver, model, budget, brief=brief)) is None:
        raise budget.error()
    return found


def decide(
    solver: cp_model.CpSolver, model: cp_model.CpModel, budget: Budget, *, brief: bool = False
) -> bool | None:
    """The same for a solver that has a turn of deterministic time: None if that ran out first."""
    status = _run(solver, model, None, budget, brief)
    if status == cp_model.UNKNOWN:
        budget.check()
        return None
    return status != cp_model.INFEASIBLE


def enumerate_solutions(
    model: cp_model.CpModel,
    visit: Callable[[Sequence[int]], object],
    budget: Budget,
    *,
    brief: bool = False,
    until: Callable[[], bool] = lambda: False,
) -> int:
    """Call `visit` with each solution's values, by variable index, or raise `LimitReached`.

    It stops once `until` is true, and gives the branches of its search.
    """
    solver, visitor = new_solver(), _Visitor(visit, until)
    solver.parameters.enumerate_all_solutions = True
    status = _run(solver, model, visitor, budget, brief)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and not until():
        raise budget.error()
    return solver.num_branches


class _Visitor(cp_model.CpSolverSolutionCallback):
    def __init__(self, visit: Callable[[Sequence[int]], object], until: Callable[[], bool]) -> None:
        super().__init__()
        self._visit = visit
        self._until = until

    def on_solution_callback(self) -> None:
        self._visit(list(self.response_proto.solution))
        if self._until():
            self.stop_search()


def _run(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    visitor: _Visitor | None,
    budget: Budget,
    brief: bool,
) -> cp_model.CpSolverStatus:
    budget.check()
    solver.parameters.max_time_in_seconds = budget.remaining
    if brief:
        status = solver.solve(model, visitor)
    else:
        status = budget.run(lambda: solver.solve(model, visitor), solver.stop_search)
    if status == cp_model.MODEL_INVALID:
        raise AssertionError(model.validate())
    return status
