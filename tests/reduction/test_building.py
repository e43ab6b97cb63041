from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings

import cpmines
from cpmines import Formula, InputError
from cpmines.budget import Budget
from cpmines.model.boards import system_of
from cpmines.model.cpsat import plain_model
from cpmines.model.search import enumerate_solutions
from cpmines.reduction import tiles
from cpmines.reduction.building import STYLES
from cpmines.reduction.gadgets import prove_tile
from cpmines.reduction.signals import trace
from tests.reduction.formulas import all_models, formulas, with_the_edge_cases

MODELS = Path(__file__).parents[2] / "models"


def layouts_of(board):
    """The mined cells of each layout, from the plain model, which merges nothing."""
    model, layouts = plain_model(system_of(board), Budget()), []
    cells = [tuple(map(int, variable.name.split("_")[1:])) for variable in model.proto.variables]
    enumerate_solutions(
        model,
        lambda values: layouts.append({c for c, mine in zip(cells, values, strict=True) if mine}),
        Budget(),
    )
    return layouts


def test_not_x_is_9_by_17_with_one_layout():
    reduction = cpmines.reduce(Formula(1, [[-1]]))
    assert (reduction.rows, reduction.cols, reduction.total_mines) == (9, 17, 22)
    assert (reduction.variables, reduction.output) == ({1: (1, 5)}, (3, 16))
    (mines,) = layouts_of(reduction.board.with_total(None))
    assert (1, 5) not in mines
    assert (3, 16) in mines


@pytest.mark.parametrize("trusted", [True, False])
@pytest.mark.parametrize("layout", STYLES)
@settings(max_examples=25)
@given(formula=formulas())
@with_the_edge_cases
def test_layouts_match_models_one_to_one_and_have_the_total(formula, layout, trusted):
    reduction = cpmines.reduce(formula, layout)
    board = reduction.board if trusted else reduction.board.without_flags()
    layouts = layouts_of(board.with_total(None))
    decoded = [
        tuple(v if cell in mines else -v for v, cell in reduction.variables.items())
        for mines in layouts
    ]
    assert sorted(decoded) == all_models(formula)
    assert all(len(mines) == board.mines_left for mines in layouts)


@pytest.mark.parametrize(("clauses", "height"), [(1, 2), (2, 3), (5, 5), (8, 5), (9, 6)])
def test_sizes_follow_their_formulas(clauses, height):
    formula = Formula(4, [[1, -2, 3]] * clauses)
    layered, compact = cpmines.reduce(formula), cpmines.reduce(formula, "compact")
    assert layered.board.grid.shape == (3 + 6 * 3 * clauses, 11 + 6 * 4 + 17 * height)
    assert compact.board.grid.shape == (3 + 7 * clauses, 4 + 6 * 4)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        (Formula(300, [[1, 2, 3]] * 1000), "2015x18003 .* compact layout would fit, at 1804x7003"),
        (Formula(10**17, [[1]]), "compact layout would not fit either"),
    ],
)
def test_a_grid_past_the_limit_is_refused_with_its_size(formula, message):
    with pytest.raises(InputError, match=message):
        cpmines.reduce(formula)


@pytest.mark.parametrize("arguments", [(-1, []), (2, [[3]]), (2, [[0]]), (2, [[1.0]]), (2, [1])])
def test_nonsense_is_no_formula(arguments):
    with pytest.raises(InputError):
        Formula(*arguments)


@pytest.mark.parametrize(
    ("name", "layout"), [("not", "layered"), ("xor", "layered"), ("pigeons", "compact")]
)
def test_example_grids_are_those_of_their_formulas(name, layout):
    formula = cpmines.read_formula(MODELS / f"{name}.cnf")
    board = cpmines.read_board(MODELS / f"{name}.mine", flags="trust")
    assert board == cpmines.reduce(formula, layout).board


def test_every_tile_is_proved():
    gadgets = {gadget.name: gadget for gadget in cpmines.verify_gadgets()}
    assert all(gadget and gadget.proved for gadget in gadgets.values())
    assert (gadgets["NOT"].table, gadgets["NOT"].mines) == ((("0", "1"), ("1", "0")), (5,))


@pytest.mark.parametrize(
    "fault",
    [
        {"mines": 12},
        {"table": {"00": "0", "01": "0", "10": "0", "11": "1"}},
        {"picture": tiles.OR.picture.replace("P3", "P2")},
        {"picture": tiles.OR.picture.replace("NQ", "nQ")},
    ],
)
def test_a_faulty_tile_is_not_proved(fault):
    gadget = prove_tile(replace(tiles.OR, **fault))
    assert not gadget and not gadget.proved


@pytest.mark.parametrize("layout", STYLES)
@settings(max_examples=10)
@given(formula=formulas())
def test_the_labels_of_a_picture_say_where_the_mines_are(formula, layout):
    reduction, signals = cpmines.reduce(formula, layout), trace(STYLES[layout].place(formula))
    for mines in layouts_of(reduction.board.with_total(None)):
        true = {("x", 0): False} | {("x", v): c in mines for v, c in reduction.variables.items()}
        for number, operands in enumerate(signals.gates, start=1):
            true["g", number] = any(true[operand[:2]] != operand.negated for operand in operands)
        for cell, signal in signals.mine_when.items():
            assert (cell in mines) == (true[signal[:2]] != signal.negated)
