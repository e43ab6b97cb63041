"""Formulas for tests, and their models by brute force."""

from itertools import product

from hypothesis import example, strategies as st

from cpmines import Formula

EDGE_CASES = {
    "nothing at all": Formula(0, []),
    "no clauses": Formula(3, []),
    "empty clause": Formula(2, [[1, 2], []]),
    "empty clause and no variables": Formula(0, [[]]),
    "unit clause": Formula(1, [[1]]),
    "opposite units": Formula(1, [[1], [-1]]),
    "repeated literal": Formula(2, [[1, 1, -2, 1]]),
    "repeated clause": Formula(2, [[1, -2], [1, -2]]),
    "tautology": Formula(2, [[1, -1], [2]]),
    "only a tautology": Formula(1, [[-1, 1]]),
    "unused variables": Formula(4, [[-2]]),
    "wide clause": Formula(5, [[1, -2, 3, -4, 5]]),
}


@st.composite
def formulas(draw):
    variables = draw(st.integers(1, 5))
    literals = [sign * variable for variable in range(1, variables + 1) for sign in (1, -1)]
    clauses = st.lists(st.sampled_from(literals), min_size=1, max_size=4)
    return Formula(variables, draw(st.lists(clauses, min_size=1, max_size=8)))


def with_the_edge_cases(test):
    """Run a property test of a `formula` on each of the edge cases too."""
    for name, formula in EDGE_CASES.items():
        test = example(formula=formula).via(name)(test)
    return test


def all_models(formula):
    choices = product(*((-variable, variable) for variable in range(1, formula.variables + 1)))
    return sorted(
        true for true in choices if all(set(clause) & set(true) for clause in formula.clauses)
    )
