"""The game screen, driven by key and mouse events."""

import asyncio
import functools
import threading
from contextlib import asynccontextmanager

import pytest
from click.testing import CliRunner

import cpmines
from cpmines import FairGame, LimitReached
from cpmines.app.session import Session
from cpmines.app.setup import Setup
from cpmines.cli import main
from cpmines.tui.app import PlayApp
from tests.boards import board_of
from tests.systems import needs_links

LEFT, RIGHT = 1, 3
SMALL = Setup(5, 5, 4)


class Player:
    """Each move returns once its outcome is on the screen."""

    def __init__(self, pilot):
        self.pilot, self.app, self.field = pilot, pilot.app, pilot.app.field

    async def settle(self):
        await self.pilot.pause(0)
        while not self.app.idle and self.app.return_code is None:
            await self.pilot.pause(0.01)
        await self.pilot.pause(0)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def click(self, cell, button=LEFT):
        await self.pilot.click(self.field, offset=self.field.offset_of(cell), button=button)
        await self.settle()

    def reads(self, name):
        return str(self.app.query_one(f"#{name}").content)

    def sees(self, cell):
        """The symbol and the style on the screen."""
        x, y = self.field.offset_of(cell)
        (segment,) = self.field.render_line(y).crop(x, x + 2)
        return segment.text.strip(" [▸"), segment.style


@asynccontextmanager
async def playing(setup=SMALL, seed=0):
    async with PlayApp(setup, seed).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        yield Player(pilot)


@pytest.fixture
def playing_from(monkeypatch):
    def start(rows, total, rules="fair"):
        board = board_of(rows, total)
        game = FairGame.from_board(board, rules=rules, seed=0)
        monkeypatch.setattr("cpmines.app.session.FairGame", lambda *_, **__: game)
        return playing(Setup(board.rows, board.cols, total, rules))

    return start


def in_event_loop(test):
    return functools.wraps(test)(lambda **given: asyncio.run(test(**given)))


@in_event_loop
async def test_keys_move_flag_reveal_restart_and_quit():
    async with playing() as player:
        await player.press("up", "up", "up", "left", "f")
        assert player.sees((0, 1))[0] == "F"
        assert "Mines 3" in player.reads("status")
        await player.press("F", "right", "space")
        game = FairGame(5, 5, 4, seed=0)
        game.reveal((0, 2))
        assert player.field.scene.board == game.board
        await player.press("r")
        assert player.field.scene.board.covered.all()
        await player.pilot.press("q")
    assert player.app.return_code == 0


@in_event_loop
async def test_the_mouse_flags_chords_and_reveals(playing_from):
    async with playing_from("1H1HH1H", 2) as player:
        await player.click((0, 1), RIGHT)
        await player.click((0, 2))
        assert player.field.scene.board.revealed[0, 3]
        await player.pilot.click(player.field, offset=(0, 1))  # The margin is no cell.
        await player.click((0, 6) if player.field.scene.board.grid[0, 3] else (0, 4))
        assert player.reads("remark").startswith("You won")


@in_event_loop
async def test_debug_mode_and_probabilities_ignore_flags(playing_from):
    async with playing_from("1H1HHHH", 2) as player:
        await player.click((0, 6), RIGHT)
        await player.press("left", "m")
        (mine, red), (safe, green) = player.sees((0, 1)), player.sees((0, 3))
        assert (mine, safe, player.sees((0, 4))[0]) == ("*", "S", "·")
        assert red.bgcolor.triplet.red > 2 * red.bgcolor.triplet.green
        assert green.bgcolor.triplet.green > 2 * green.bgcolor.triplet.red
        await player.press("m", "p")
        assert "Away from the numbers: 33.3%" in player.reads("remark")
        await player.press("p")
        assert player.sees((0, 1))[0] == "·"


@in_event_loop
async def test_the_overlay_gives_each_chance_beside_a_number(playing_from):
    async with playing_from("H1H1HHHHH", 2) as player:
        await player.press("p", "left", "left")
        assert [player.sees((0, col))[0] for col in (0, 2, 4, 5)] == ["20", "80", "20", "·"]
        assert "Under the cursor: 80.0%" in player.reads("remark")


@in_event_loop
async def test_narrow_cells_give_shades_so_that_no_digits_run_together(playing_from):
    async with playing_from("H3H" + "H" * 27 + "/" + "H" * 30, 15) as player:
        await player.press("p")
        assert " ! 3 !" in player.field.render_line(1).text
        assert "! 60% or more" in player.reads("remark")


@in_event_loop
async def test_the_overlay_gives_the_first_click_no_risk():
    async with playing() as player:
        await player.press("p")
        assert "Under the cursor" not in player.reads("remark")


@in_event_loop
async def test_a_hint_names_the_limit_that_hid_its_reason(playing_from, monkeypatch):
    def refuse(*_):
        raise LimitReached("the board is too large")

    monkeypatch.setattr("cpmines.app.session.hint", refuse)
    async with playing_from("1H1HHHH", 2) as player:
        await player.press("h")
        assert player.reads("remark").startswith("(0,3) is safe")
        assert "the board is too large" in player.reads("remark")


@in_event_loop
async def test_hints_lead_to_a_safe_cell_and_highlight_their_numbers(playing_from):
    async with playing_from("1H1HHHH", 2) as player:
        await player.press("h")
        assert "Step 1 of 2" in player.reads("remark")
        assert player.sees((0, 0))[1].underline and not player.sees((0, 2))[1].underline
        await player.press("h")
        assert player.sees((0, 2))[1].underline
        assert (player.field.cursor, player.sees((0, 3))[0]) == ((0, 3), "S")


@in_event_loop
async def test_a_loss_shows_which_cell_was_safe_and_why(playing_from):
    async with playing_from("1H1HHHH", 2) as player:
        await player.click((0, 6))
        remark = player.reads("remark")
        assert remark.startswith("You lost. (0,6) was a needless guess")
        assert "1 at (0,2)" in remark and "(0,3) is safe" in remark
        assert (player.sees((0, 3))[0], player.sees((0, 6))[0]) == ("S", "*")


@in_event_loop
async def test_a_loss_with_no_safe_cell_shows_why_the_click_was_a_mine(playing_from):
    async with playing_from("1HHH", 2) as player:
        await player.click((0, 1))
        assert "(0,1) was provably a mine. The 1 at (0,0)" in player.reads("remark")


@pytest.mark.parametrize("rules", ["fair", "no-guess"])
@in_event_loop
async def test_the_solver_plays_one_move_or_to_the_end(rules):
    async with playing(Setup(6, 6, 8, rules)) as player:
        await player.click((0, 0), RIGHT)  # Right or wrong, a flag must not hold it up.
        await player.press("s")
        assert player.field.scene.state == "playing"
        assert player.field.scene.board.revealed.any()
        await player.press("a")
        assert player.field.scene.state == "won"


@in_event_loop
async def test_under_classic_rules_a_guess_is_advised_with_its_risk(playing_from):
    async with playing_from("H1H", 1, "classic") as player:
        await player.press("h")
        assert "50.0% risk" in player.reads("remark")
        await player.click((0, 0) if player.app.session._game.layout[0, 0] else (0, 2))
        assert "was bad luck" in player.reads("remark")


@needs_links
@in_event_loop
async def test_saving_keeps_other_files_and_only_proved_flags(playing_from, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "position-1.mine").write_text("mine")
    (tmp_path / "position-2.mine").symlink_to("nowhere")
    async with playing_from("1F1FHFH", 2) as player:
        await player.press("w")
        assert "position-3.mine" in player.reads("remark")
    assert cpmines.read_board("position-3.mine") == board_of("1F1HHHH", 2).with_flags("check")
    assert (tmp_path / "position-1.mine").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 3


@in_event_loop
async def test_the_menu_chooses_a_level_or_a_custom_size():
    async with playing(Setup(15, 15, 22)) as player:
        await player.press("n", "down", "down", "right", "enter")
        assert player.app.session.setup == Setup(15, 15, 67, "classic")
        await player.press("n", "end", "enter", "4", "tab", "3", "enter")
        assert "from 0 to 11 mines" in str(player.app.screen.query_one("#about").content)
        await player.press("backspace", "tab", "tab", "tab", "escape")
        assert player.app.session.setup == Setup(15, 15, 67, "classic")
        await player.press("n", "end", "enter", "4", "tab", "3", "tab", "2", "enter")
        assert player.app.session.setup == Setup(3, 4, 2, "classic")


@in_event_loop
async def test_expert_fits_80_by_24():
    async with playing(Setup(16, 30, 99)) as player:
        assert (player.field.max_scroll_x, player.field.max_scroll_y) == (0, 0)
        assert player.app.query_one("#legend").region.bottom == 24
        await player.click((15, 29), RIGHT)
        assert player.field.scene.board.flags[15, 29]


@in_event_loop
async def test_a_large_board_scrolls_under_the_cursor_and_the_mouse():
    async with playing(Setup(60, 70, 500)) as player:
        await player.press(*["shift+down"] * 3, *["shift+right"] * 4, "f")
        assert player.sees((59, 69))[0] == "F"
        await player.click((55, 60), RIGHT)
        assert player.field.scene.board.flags[55, 60]


@in_event_loop
async def test_the_screen_lives_through_a_slow_move(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(FairGame, "reveal", lambda *_: release.wait(60))
    async with playing() as player:
        await player.pilot.press("space", "left")
        assert player.field.cursor == (2, 1)
        while "Thinking" not in player.reads("remark"):
            await player.pilot.pause(0.05)
        await player.press("r", "f")
        release.set()
        await player.settle()
        assert player.field.scene.board.flags.sum() == 1


@in_event_loop
async def test_a_restart_cancels_the_work_of_the_old_game():
    async with playing() as player:
        old = player.app.session
        await player.press("r")
        assert "cancelled" in old.play(Session.hint, counted=False).remark.text
        await player.press("h")
        assert "The first click is always safe" in player.reads("remark")


@in_event_loop
async def test_a_limit_is_reported_and_ends_autoplay(playing_from, monkeypatch):
    def refuse(*_):
        raise LimitReached("the [b]limit[/b] was reached")

    monkeypatch.setattr(FairGame, "reveal", refuse)
    async with playing_from("H1HHH", 1) as player:
        await player.press("a")
        assert "the [b]limit[/b] was reached" in player.reads("remark")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "needs a terminal"),
        ("--difficulty hard --level expert", "only one of"),
        ("--size 3x3 --mines 9", "from 0 to 8 mines"),
    ],
)
def test_the_command_refuses(arguments, message):
    result = CliRunner().invoke(main, ["play", *arguments.split()])
    assert result.exit_code == 2
    assert message in result.stderr
