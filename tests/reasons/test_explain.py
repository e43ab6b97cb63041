from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given, settings

import cpmines
from cpmines.board import cells_of
from cpmines.budget import Budget
from cpmines.reasons.explanation import hint
from tests.boards import all_layouts, board_of, puzzle as scattered, random_board
from tests.drawn import boards, puzzles
from tests.puzzles.brute import fitting
from tests.reasons.logic import Logic, claim_of, clues_of, small_puzzle

CONSISTENT = boards(spoilt=False) | puzzles()


def certain(board):
    layouts = all_layouts(board)
    safe, mines = board.covered & ~layouts.any(axis=0), board.covered & layouts.all(axis=0)
    return dict.fromkeys(cells_of(safe), False) | dict.fromkeys(cells_of(mines), True)


def follows(logic, steps):
    known = {}
    for step in steps:
        if not logic.proves(clues_of(step.clues, step.uses_mine_count), known, claim_of(step)):
            return False
        known |= claim_of(step)
    return True


def settled_soundly(logic, steps):
    """What the steps settle, having checked that each follows and has no clue to spare."""
    assert follows(logic, steps)
    known = {}
    for step in steps:
        clues, claim = clues_of(step.clues, step.uses_mine_count), claim_of(step)
        assert claim and not claim.keys() & known.keys()
        for spare in clues:
            assert not logic.proves([clue for clue in clues if clue != spare], known, claim)
        known |= claim
    return known


def test_steps_are_sound_minimal_and_settle_every_certain_cell():
    """On fixed boards, so that every kind of step is sure to be met."""
    kinds = set()
    for board in [*map(small_puzzle, range(100)), *(random_board(n, spoil=0) for n in range(100))]:
        explanation = cpmines.explain(board)
        assert explanation.complete
        assert settled_soundly(Logic(board), explanation.steps) == certain(board)
        kinds |= {(min(len(step.clues), 4), step.uses_mine_count) for step in explanation.steps}
    assert kinds >= {(1, False), (2, False), (3, False), (4, False), (0, True), (3, True)}


@settings(max_examples=70)
@given(board=CONSISTENT)
def test_no_step_is_taken_while_an_easier_kind_is_open(board):
    logic, known, goal = Logic(board), {}, certain(board)
    numbers = cells_of(board.revealed)
    for step in cpmines.explain(board).steps:
        easier = []
        if len(step.clues) > 1:
            easier = [[number] for number in numbers]
        if len(step.clues) > 2:
            easier += [[one, two] for one in numbers for two in numbers if one < two]
        if step.uses_mine_count:
            easier = [numbers]
        for clues in easier:
            layouts = logic.layouts[logic.fitting(clues, known)]
            varies = layouts.any(axis=0) & ~layouts.all(axis=0)
            assert all(varies[cell] for cell in goal.keys() - known.keys())
        known |= claim_of(step)


@settings(max_examples=70)
@given(board=CONSISTENT)
def test_a_cell_gets_only_the_steps_that_it_needs(board):
    logic, goal = Logic(board), certain(board)
    for cell in cells_of(board.covered)[::2]:
        steps = cpmines.explain(board, cell).steps
        if cell not in goal:
            assert not steps
            continue
        settled_soundly(logic, steps)
        assert cell in claim_of(steps[-1])
        for spare in steps[:-1]:
            assert not follows(logic, [step for step in steps if step != spare])


@settings(max_examples=70)
@given(board=CONSISTENT)
def test_a_hint_ends_at_a_safe_cell_if_there_is_one(board):
    steps = hint(board, Budget())
    settled_soundly(Logic(board), steps)
    assert bool(steps and steps[-1].safe) == (False in certain(board).values())


def test_easy_steps_come_without_solving(monkeypatch):
    monkeypatch.delattr("cpmines.reasons.explanation.certain_cells")
    assert hint(board_of("HHHHH/11211", 2), Budget())[0].safe == ((0, 2),)


@settings(max_examples=30)
@given(puzzles())
@example(board_of("HHHHH/11211", 2))
@example(board_of("H1HHH", 1))
def test_a_sentence_names_every_clue_and_cell_of_its_step(board):
    for step in cpmines.explain(board).steps:
        assert ("total" in step.text) == step.uses_mine_count
        for cells in (step.clues, step.safe, step.mines):
            assert all(f"({row},{col})" in step.text for row, col in cells[:4])


def test_two_numbers_give_their_argument():
    assert cpmines.explain(board_of("HHHHH/11211", 2)).steps[0].text == (
        "The 1 at (1,0) needs 1 mine, in (0,0) or (0,1). That mine also touches the 1 at (1,1), "
        "which needs no other, so (0,2) is safe."
    )


def test_a_step_cites_the_total():
    (step,) = cpmines.explain(board_of("H1HHH", 1)).steps
    assert (step.safe, step.clues, step.uses_mine_count) == (((0, 3), (0, 4)), ((0, 1),), True)


def test_an_inconsistent_board_is_refused():
    with pytest.raises(cpmines.InconsistentBoard):
        cpmines.explain(board_of("H1H", 2))


@pytest.mark.parametrize("cell", [(0, 1), (0, 0), (1, 0), (0, -1)])
def test_only_a_covered_cell_can_be_asked_about(cell):
    with pytest.raises(cpmines.InputError, match="cell"):
        cpmines.explain(board_of("F1H"), cell)


def test_a_cell_may_be_given_as_an_array():
    assert cpmines.explain(board_of("F1H"), np.array([0, 2])).steps[0].safe == ((0, 2),)


def test_a_board_past_the_size_limit_is_left_unexplained(monkeypatch):
    monkeypatch.setattr("cpmines.reasons.clues.MAX_COVERED", 3)
    explanation = cpmines.explain(board_of("H1HHH", 1))
    assert not explanation.steps
    assert "limited to 3 covered cells" in explanation.limit


def test_a_limit_keeps_the_steps_found(monkeypatch):
    def out_of_time(*_):
        raise cpmines.LimitReached("no time")

    monkeypatch.setattr("cpmines.reasons.groups.find_core", out_of_time)
    explanation = cpmines.explain(board_of("0HH1HHH", 1))
    assert [step.safe for step in explanation.steps] == [((0, 1),)]
    assert (explanation.complete, explanation.limit) == (False, "no time")


def test_nothing_to_explain_is_a_whole_answer_at_any_size(monkeypatch):
    monkeypatch.setattr("cpmines.reasons.clues.MAX_COVERED", 2)
    assert cpmines.explain(board_of("H1HHH", 2)) == cpmines.Explanation(())
    assert not cpmines.explain(board_of("H1HHH", 1)).complete


def test_no_way_of_one_or_two_steps_to_a_safe_cell_is_missed():
    """A step of one or two numbers settles what is the same in all the ways to fit those."""

    def settled(board, numbers, mines):
        around = [{c for c in board.neighbours(n) if board.covered[c]} for n in numbers]
        cells = set().union(*around)
        needs = [
            (own, int(board.grid[number])) for own, number in zip(around, numbers, strict=True)
        ]
        ways = [way for way in fitting(sorted(cells), needs, None) if way >= mines & cells]
        return cells - frozenset.union(*ways), frozenset.intersection(*ways)

    lengths = set()
    for seed in range(60):
        board = scattered(4, 4, seed, revealed=0.55, density=0.4)
        numbers = cells_of(board.revealed)
        groups = [*combinations(numbers, 1), *combinations(numbers, 2)]
        firsts = [settled(board, group, set()) for group in groups]
        if any(safe for safe, _ in firsts):
            fewest = 1
        else:
            found = {mines for _, mines in firsts if mines}
            is_two = any(settled(board, group, mines)[0] for mines in found for group in groups)
            fewest = 2 if is_two else None
        if fewest:
            assert len(cpmines.explain(board).shortest) == fewest, seed
        lengths.add(fewest)
    assert lengths == {1, 2, None}
