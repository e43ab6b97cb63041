"""Reading the mine counter, on screenshots of our own drawing."""

from collections.abc import Callable

import pytest
from PIL import Image

from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.counter import windows
from benchmarks.screenshots.counter.windows import Game, Window
from cpmines.formats.screenshot.counter import read_total
from cpmines.formats.screenshot.counter.numbers import CLOCK, MINE
from cpmines.formats.screenshot.lattice import Lattice
from cpmines.formats.screenshot.levels import usual_total
from cpmines.formats.screenshot.pyramid import Pyramid

USUAL = Game(rows=9, cols=9, total=10, flags=3)
CUSTOM = Game(rows=9, cols=12, total=23, flags=4)


def readings(game: Game, draw: Callable[[Window], object]) -> set[int | None]:
    """The totals read in a few styles. A style may be illegible, so None is left out."""
    totals = set()
    for seed in range(2):
        window = Window(Chance(seed), game)
        draw(window)
        totals.add(window.read())
    return totals - {None}


@pytest.mark.parametrize("kind", [kind for kind in windows.KINDS if kind is not windows.decoys])
def test_a_usual_total_is_read_from_each_kind_of_counter(kind: Callable[[Window], None]) -> None:
    assert readings(USUAL, kind) == {10}


@pytest.mark.parametrize("kind", [windows.classic, windows.status_bar, windows.side_panel])
def test_displays_and_fractions_give_any_total(kind: Callable[[Window], None]) -> None:
    assert readings(CUSTOM, kind) == {23}


@pytest.mark.parametrize("text", ["-02", "0-2", " -2"])
def test_a_display_may_be_negative(text: str) -> None:
    assert readings(USUAL._replace(flags=12), lambda window: window.display(0, text)) == {10}


@pytest.mark.parametrize(("text", "totals"), [("99", set()), ("099", {103})])
def test_a_display_full_of_nines_may_be_saturated(text: str, totals: set[int]) -> None:
    assert readings(Game(20, 20, 103, 4), lambda window: window.display(0, text)) == totals


def test_an_unlit_leading_digit_is_not_a_one() -> None:
    assert readings(Game(20, 20, 63, 0), lambda window: window.display(0, " 63")) == {63}


def test_the_right_display_is_the_clock() -> None:
    assert not readings(USUAL, lambda window: window.display(6, "007"))


def test_a_display_that_may_have_lost_a_digit_is_not_read() -> None:
    def draw(window: Window) -> None:
        _, _, end_of_first_digit = window.display(-0.8, "123").marks[0]
        window.crop((window.box[0] - end_of_first_digit) / window.cell, 4, 1, 1)

    assert not readings(Game(20, 20, 123, 0), draw)


@pytest.mark.parametrize("text", ["Flags: 5/10", "3/10/2024", "Page: 3/20", "00:07", "9  9    7"])
def test_other_numbers_are_not_the_counter(text: str) -> None:
    assert not readings(USUAL, lambda window: window.pen(1, -1).write(text))


@pytest.mark.parametrize(
    ("icon", "flags", "totals"), [(MINE, 0, {23}), (MINE, 4, set()), (CLOCK, 0, set())]
)
def test_an_unusual_total_needs_a_mine_and_no_flags(icon: str, flags: int, totals: set) -> None:
    def draw(window: Window) -> None:
        window.write_by_icons(3, -1.3, (icon, 23))

    assert readings(CUSTOM._replace(flags=flags), draw) == totals


@pytest.mark.parametrize("kind", windows.KINDS)
def test_no_total_is_misread_in_spoilt_pictures(kind: Callable[[Window], None]) -> None:
    for seed in range(2):
        window = windows.random_window(Chance(seed), kind, [None])
        assert window.read() in (None, window.game.total)


@pytest.mark.parametrize("margin", [-2, 0, 1, 10, 100])
def test_a_board_with_nothing_around_it_has_no_total(margin: int) -> None:
    picture = Image.new("RGB", (144 + 2 * margin,) * 2, "silver")
    lattice = Lattice.filling((margin, margin, margin + 144, margin + 144), 9, 9)
    assert read_total(Pyramid(picture), lattice, 0) is None


def test_usual_totals() -> None:
    assert (usual_total(16, 30), usual_total(30, 16), usual_total(14, 18)) == (99, 99, 40)
    assert usual_total(9, 10) is None
