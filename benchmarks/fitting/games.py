"""Self-play that records each guess, with two rival clicks tried on the same mines."""

import numpy as np

from cpmines.engines.dp import Count
from cpmines.simulation.playout import MUST_GUESS, WON, Dealer, click, deal, new_dealer
from cpmines.strategy.choice import Player, choose, new_player
from cpmines.strategy.lookahead.network import Network
from cpmines.strategy.lookahead.scoring import (
    NO_FURTHER,
    Horizon,
    appraise,
    new_lookahead,
    score_click,
)
from cpmines.strategy.position import recount
from cpmines.strategy.ranking import ENDGAME, LOOKAHEAD, Ranking
from cpmines.strategy.settings import STRATEGIES, Strategy
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import ZERO

CLICKS = 3
GUESS = np.dtype(
    [
        ("cells", np.int8, 18 * 32),  # The position, with its border.
        ("value", np.float32),  # As the strategy judged it.
        ("clicks", np.int16),  # How many were tried; play went on with the first.
        ("cell", np.int16, CLICKS),
        ("number", np.int8, CLICKS),  # Negative for a mine.
        ("then", np.float32, CLICKS),  # The value at the next guess, or 1 for a win.
        ("estimate", np.float32),  # Of the position just after the first click.
        ("goes_on", np.bool_),  # Whether the next record is of the same game.
    ],
    align=True,
)
_EXPLORING = 0.15  # How often play goes on with a rival, so that their positions are seen too.
_AS_PLAYED = -1.0  # In `then`: the value of the next record.
_GUESSES_PER_GAME = 12  # Room for far more than the mean.
_MOST_GUESSES = 100  # A game is begun only if there is room for so many.


def play(
    shape: tuple[int, ...], start: str, network: Network, seed: int, games: range
) -> np.ndarray:
    """A `GUESS` for each guess of these games, up to the endgame."""
    strategy = STRATEGIES["standard"]._replace(candidates=8, endgame_layouts=600)
    player = new_player(*shape, strategy)
    player = player._replace(lookahead=new_lookahead(player.position, network))
    guesses = np.zeros(_GUESSES_PER_GAME * len(games) + _MOST_GUESSES, GUESS)
    dice = np.random.default_rng([seed, games.start]).random((len(guesses), CLICKS))
    dealer = new_dealer(*shape, start, seed)
    guesses = guesses[: _record(player, dealer, strategy, games.start, games.stop, dice, guesses)]
    following = np.roll(guesses["value"], -1)[:, None]
    guesses["then"] = np.where(guesses["then"] == _AS_PLAYED, following, guesses["then"])
    return guesses.copy()


@bare_kernel
def _record(
    player: Player,
    dealer: Dealer,
    strategy: Strategy,
    first: int,
    end: int,
    dice: np.ndarray,
    guesses: np.ndarray,
) -> int:
    position, recorded = player.position, 0
    for game in range(first, end):
        if recorded + _MOST_GUESSES > len(guesses):
            break
        deal(position, dealer, game)
        state, count = click(position, dealer, dealer.first_click)
        while state == MUST_GUESS:
            guess, following = guesses[recorded], guesses[recorded + 1].cells
            _copy(position.cells, guess.cells)
            guess.value = _judge(player, strategy, count)
            recorded += 1
            if player.ranking.choice.method == ENDGAME:
                break
            _pick_clicks(player.ranking, dice[recorded], guess)
            for turn in range(guess.clicks):
                ending, after = _try_click(player, dealer, guess, turn)
                if turn == 0:
                    state, guess.goes_on = ending, ending == MUST_GUESS
                    _copy(position.cells, following)
                if ending != MUST_GUESS:
                    guess.then[turn] = ending == WON
                elif guess.goes_on and _same(position.cells, following):
                    guess.then[turn] = _AS_PLAYED
                else:
                    guess.then[turn] = _judge(player, strategy, after)
            _copy(following, position.cells)
            count = recount(position)
    return recorded


@inner_kernel
def _judge(player: Player, strategy: Strategy, count: Count) -> float:
    """Have the strategy choose, and return the value of its click for the whole game."""
    position, choice = player.position, player.ranking.choice
    cell = choose(player, strategy, count)
    if choice.method in (ENDGAME, LOOKAHEAD):
        return choice.value
    safety, horizon = 1 - position.chances[cell], Horizon(strategy.fitted, NO_FURTHER, ZERO)
    return score_click(player.lookahead, position, count.log_layouts, cell, safety, horizon).value


@inner_kernel
def _pick_clicks(ranking: Ranking, dice: np.ndarray, guess: np.void) -> None:
    """The choice; and from a look-ahead, one of the next two candidates and one after that."""
    choice = ranking.choice
    guess.cell[0], guess.clicks, place = choice.cell, 1, 0
    while choice.method == LOOKAHEAD and guess.clicks < CLICKS and place + 1 < choice.compared:
        room = choice.compared - place - 1
        # Squaring the random number favours the better candidates.
        place += 1 + int(dice[guess.clicks] ** 2 * (min(room, 2) if place == 0 else room))
        guess.cell[guess.clicks] = ranking.entries[place].cell
        guess.clicks += 1
    if dice[0] < _EXPLORING:
        rival = min(1 + int(dice[0] < _EXPLORING / 3), guess.clicks - 1)
        guess.cell[0], guess.cell[rival] = guess.cell[rival], guess.cell[0]


@inner_kernel
def _try_click(player: Player, dealer: Dealer, guess: np.void, turn: int) -> tuple[int, Count]:
    position, cell = player.position, np.intp(guess.cell[turn])
    guess.number[turn] = dealer.numbers[divmod(cell, position.grid.shape[1])]
    if turn == 0 and guess.number[turn] >= 0:
        position.cells[cell] = guess.number[turn]
        guess.estimate, _ = appraise(player.lookahead, position, recount(position), np.bool_(True))
    _copy(guess.cells, position.cells)
    return click(position, dealer, cell)


@inner_kernel
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for cell in range(min(len(source), len(target))):
        target[cell] = source[cell]


@inner_kernel
def _same(cells: np.ndarray, others: np.ndarray) -> bool:
    differing = 0
    for cell in range(len(cells)):
        differing += cells[cell] != others[cell]
    return differing == 0
