import numpy as np
import pytest

from cpmines import COVERED, Board, InputError, advise
from cpmines.simulation.playout import MUST_GUESS, click, deal, new_dealer, play_games
from cpmines.strategy.choice import choose, new_player
from cpmines.strategy.position import cell_at, new_position, recount
from cpmines.strategy.ranking import FORCED, LOOKAHEAD
from cpmines.strategy.settings import STRATEGIES
from tests.strategy.perfect import win_chances


def guesses(shape, strategy, games):
    """Each position in which the playout must guess, with its choice."""
    player, dealer = new_player(*shape, strategy), new_dealer(*shape, "safe", 0)
    position = player.position
    for game in range(games):
        deal(position, dealer, game)
        state, count = click(position, dealer, dealer.first_click)
        while state == MUST_GUESS:
            cell = choose(player, strategy, count)
            board = Board.from_array(position.grid[1:-1, 1:-1], position.total)
            yield board, cell_at(position, cell), player.ranking.choice["method"]
            state, count = click(position, dealer, cell)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_batches_do_not_change_the_games(strategy):
    def play(first, count):
        return play_games(8, 8, 13, "safe", strategy, 5, first, count).tolist()

    assert play(0, 40) == play(0, 7) + play(7, 32) + play(39, 1)


@pytest.mark.parametrize(("start", "kept_clear"), [("safe", 1), ("opening", 9)])
def test_mines_are_dealt_evenly_away_from_the_first_click(start, kept_clear):
    position, dealer = new_position(5, 6, 7), new_dealer(5, 6, 7, start, 3)
    counts = np.zeros((5, 6))
    for game in range(4000):
        deal(position, dealer, game)
        counts += dealer.layout[1:-1, 1:-1]
    assert (counts.sum(), np.count_nonzero(counts == 0)) == (7 * 4000, kept_clear)
    assert counts[counts > 0] / 4000 == pytest.approx(7 / (30 - kept_clear), abs=0.03)


def test_a_small_game_is_won_as_often_as_perfect_play_wins_it():
    perfect = win_chances(Board.from_array(np.full((3, 3), COVERED), 3))[0, 0] / (6 / 9)
    wins = play_games(3, 3, 3, "safe", "standard", 0, 0, 40_000)
    assert wins.mean() == pytest.approx(perfect, abs=0.008)


def test_standard_wins_beginner_at_the_published_rate_and_beats_safest():
    standard, safest = (
        play_games(9, 9, 10, "safe", name, 0, 0, 10_000).mean() for name in ("standard", "safest")
    )
    assert standard == pytest.approx(0.9169, abs=0.008)
    assert safest < standard


@pytest.mark.parametrize(("strategy", "games"), [("safest", 30), ("standard", 60), ("deep", 6)])
def test_advise_makes_the_same_guesses(strategy, games):
    for board, cell, _ in guesses((10, 10, 20), STRATEGIES[strategy], games):
        assert advise(board, strategy).cell == cell


def test_forced_guesses_lose_nothing():
    checked = 0
    for board, cell, method in guesses((6, 6, 9), STRATEGIES["standard"], 1500):
        if method == FORCED and board.covered.sum() <= 9:
            chances = win_chances(board)
            assert chances[cell] == max(chances.values())
            checked += 1
    assert checked > 100


@pytest.mark.parametrize(("rows", "cols", "mines"), [(1, 1, 0), (1, 9, 0), (4, 4, 15)])
def test_games_with_nothing_to_guess_are_won(rows, cols, mines):
    assert play_games(rows, cols, mines, "safe", "deep", 0, 0, 3).all()


def test_a_start_that_leaves_no_room_is_refused():
    with pytest.raises(InputError, match="room for 7 mines"):
        play_games(4, 4, 8, "opening", "standard", 0, 0, 1)


def test_positions_remembered_from_earlier_games_change_no_guess():
    shape, strategy = (9, 9, 16), STRATEGIES["deep"]._replace(endgame_layouts=0, rounds=2)
    looked = 0
    for board, cell, method in guesses(shape, strategy, 25):
        position = (player := new_player(*shape, strategy)).position
        position.grid[1:-1, 1:-1] = board.grid
        assert cell_at(position, choose(player, strategy, recount(position))) == cell
        looked += method == LOOKAHEAD
    assert looked > 25
