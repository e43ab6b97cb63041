"""Whole pictures, read from their bytes."""

import io
import pickle
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

import cpmines
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.crops import judge_crops, saved
from benchmarks.screenshots.surroundings import draw_clutter
from cpmines import COVERED, Board, DoubtfulPicture, InputError
from tests.screenshots.pictures import SKINS, draw, game, repaint, tile

BOARD = game(3)
NO_BOARD = "no board was found in the picture"


def cells(data, **options):
    return cpmines.parse_puzzle(data, **options).grid.tolist()


@pytest.mark.parametrize(("zoom", "format"), [(1, "PNG"), (1.25, "JPEG"), (2.3, "WEBP")])
@pytest.mark.parametrize("skin", SKINS)
def test_a_skin_is_read_whole_at_any_zoom(skin, zoom, format):
    board = game(1, 12, 16, 40, flags=6)
    picture = draw(board, skin).picture
    zoomed = picture.resize((round(picture.width * zoom), round(picture.height * zoom)))
    total = 40 if SKINS[skin].bevel else None
    assert cpmines.parse_board(saved(zoomed, format)) == board.with_total(total)


def test_cells_need_not_be_square():
    picture = draw(BOARD, "tiles").picture
    assert (
        cells(saved(picture.resize((picture.width * 6 // 5, picture.height))))
        == BOARD.grid.tolist()
    )


@pytest.mark.parametrize(
    ("mode", "format"),
    [("P", "GIF"), ("RGB", "BMP"), ("RGBA", "PNG"), ("L", "PNG"), ("CMYK", "JPEG")],
)
def test_every_kind_of_file_is_known_by_its_bytes(mode, format, tmp_path):
    (path := tmp_path / "board.txt").write_bytes(
        saved(draw(BOARD, "tiles").picture.convert(mode), format)
    )
    assert cpmines.read_board(path) == BOARD.with_total(None)


def test_sixteen_bits_clear_corners_and_a_turned_phone():
    picture = draw(BOARD, "tiles").picture
    deep = Image.fromarray(np.asarray(picture.convert("L"), np.uint16) * 257)
    clear = np.array(picture.convert("RGBA"))
    clear[(clear == 250)[..., :3].all(axis=2)] = 0
    exif, turned = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6  # The orientation.
    picture.rotate(90, expand=True).save(turned, "JPEG", exif=exif)
    for data in (saved(deep), saved(Image.fromarray(clear)), turned.getvalue()):
        assert cells(data) == BOARD.grid.tolist()


def test_a_small_window_is_found_on_a_desktop():
    desktop, chance = Image.new("RGB", (1920, 1080), "#2b5876"), Chance(5)
    for _ in range(6):
        draw_clutter(chance, desktop, 18, [None])
    desktop.paste(draw(BOARD).picture, (1301, 655))
    assert cpmines.parse_board(saved(desktop)) == BOARD


def test_a_game_that_has_not_begun_is_a_board():
    fresh = Board.from_array(np.full((9, 9), COVERED), 10)
    assert cpmines.parse_board(saved(draw(fresh).picture)) == fresh


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("far", [0, COVERED])
def test_a_wide_blank_area_is_as_the_cells_beside_the_numbers_are(skin, far):
    grid = np.full((16, 30), far)
    grid[:2, :2] = [[0, 1], [1, 3]] if far else [[COVERED, 1], [1, 1]]
    assert cells(saved(draw(Board(grid, 9), skin).picture)) == grid.tolist()


def test_wrong_flags_are_read_as_they_stand():
    grid = BOARD.grid.copy()
    wrong = min(cpmines.solve(BOARD).safe)
    grid[wrong] = cpmines.FLAG
    board = cpmines.parse_board(saved(draw(Board(grid, 10)).picture))
    assert (board.grid.tolist(), board.total_mines) == (grid.tolist(), 10)
    assert cpmines.solve(board).wrong_flags == (wrong,)


def test_a_counter_that_no_layout_fits_is_dropped():
    board = cpmines.parse_board(saved(draw(BOARD.with_total(5)).picture))
    assert board == BOARD.with_total(None)


def test_with_no_total_a_screenshot_is_weighed_as_a_game():
    board = cpmines.parse_board(saved(draw(BOARD, counter=False).picture))
    typed = cpmines.parse_board(str(board))
    assert board == typed == BOARD.with_total(None)
    expected = cpmines.solve(typed, density="auto").density
    for same in (board, pickle.loads(pickle.dumps(board)), cpmines.Puzzle.from_board(board)):
        assert cpmines.solve(same).density == expected
    assert cpmines.solve(board, density="none").density is cpmines.solve(typed).density is None


@pytest.mark.parametrize("text", ["7", "K"])
def test_a_cell_that_cannot_be_right_is_named(text):
    shot = draw(BOARD, "tiles")
    cell = next((row, col) for row, col in np.argwhere(BOARD.grid == 1).tolist() if row and col)
    repaint(shot, cell, tile("tiles", 7, text=text))
    with pytest.raises(DoubtfulPicture, match="{},{} ".format(*cell)) as caught:
        cpmines.parse_puzzle(saved(shot.picture))
    assert cell in caught.value.cells
    assert np.argwhere(cpmines.parse_board(caught.value.text).grid != BOARD.grid).tolist() == [
        [*cell]
    ]


def two_boards():
    both = Image.new("RGB", (900, 520), "#888")
    both.paste(draw(BOARD, "tiles").picture, (20, 20))
    both.paste(draw(game(4), "night").picture, (500, 60))
    return saved(both)


def test_of_two_boards_the_message_gives_the_crop_of_each():
    with pytest.raises(InputError, match="the picture has 2 boards") as caught:
        cpmines.parse_board(two_boards())
    crops = str(caught.value).split('"')[1::2]
    boards = [cpmines.parse_board(two_boards(), crop=crop) for crop in crops]
    assert boards == [BOARD.with_total(None), game(4)]


def test_the_grid_and_the_crop_can_be_given():
    shot = draw(BOARD)
    left, top, right, bottom = map(round, shot.lattice.box)
    for options in (
        {"grid": "9x9"},
        {"grid": (9, 9), "crop": (left, top, right - left, bottom - top)},
    ):
        assert cpmines.parse_board(saved(shot.picture), **options) == BOARD
    row, col = np.argwhere(BOARD.grid == 2)[0]
    one = shot.picture.crop(shot.lattice.part(slice(row, row + 1), slice(col, col + 1)).box)
    assert cells(saved(one), grid="1x1") == [[2]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"crop": "1,2,3"}, "give crop as X,Y,W,H"),
        ({"crop": (0, 0, 0, 5)}, "the crop's width"),
        ({"crop": "900,0,5,5"}, "outside the picture"),
        ({"crop": "0,0,9,9"}, NO_BOARD),
        ({"grid": "nine"}, "give grid as WxH"),
        ({"grid": "9000x9000"}, "at most 255 cells"),
        ({"grid": 9}, "the grid as a str"),
    ],
)
def test_bad_help_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        cpmines.parse_board(saved(draw(BOARD).picture), **options)


def test_bare_cells_are_a_fragment_until_a_total_is_given():
    shot = draw(BOARD)
    data = saved(shot.picture.crop(shot.lattice.box))
    assert cpmines.parse_puzzle(data).open_edges == {"top", "bottom", "left", "right"}
    with pytest.raises(InputError, match="read_puzzle"):
        cpmines.parse_board(data)
    assert cpmines.parse_board(data, total_mines=10) == BOARD
    assert cpmines.parse_board(data, mines_left=7) == BOARD


def test_a_close_up_of_two_rows_is_read():
    picture, lattice = draw(BOARD)
    row, col = np.argwhere(BOARD.grid[:-1, :-4] == 2)[0]
    part = np.s_[row : row + 2, col : col + 5]
    strip = picture.crop(np.add(lattice.part(*part).box, (-4, -4, 4, 4)).tolist())
    close_up = strip.resize((strip.width * 6, strip.height * 6), Image.Resampling.NEAREST)
    assert cells(saved(close_up)) == BOARD.grid[part].tolist()


def test_a_crop_that_is_pasted_on_a_page_has_no_border():
    picture, lattice = draw(BOARD, "night")
    crop = picture.crop(np.add(lattice.box, (0, 0, -26, -39)).tolist())  # The right is on a line.
    assert len(cpmines.parse_puzzle(saved(ImageOps.expand(crop, 90, "white"))).open_edges) == 4


def test_a_grid_does_not_make_a_board_of_a_blank_picture():
    with pytest.raises(InputError, match=NO_BOARD):
        cpmines.parse_puzzle(saved(Image.new("RGB", (200, 200), "silver")), grid="5x5")


def test_only_the_cut_edges_of_a_corner_are_open():
    corner = draw(BOARD).picture.crop((0, 0, 120, 168))
    puzzle = cpmines.parse_puzzle(saved(corner))
    assert puzzle.grid.tolist() == BOARD.grid[:6, :6].tolist()
    assert (puzzle.open_edges, puzzle.total_mines) == ({"bottom", "right"}, None)


@pytest.mark.parametrize("skin", SKINS)
def test_a_crop_proves_no_cell_that_the_whole_board_does_not(skin):
    board = game(2, 12, 14, 34)
    outcomes = [outcome for outcome, _ in judge_crops(Chance(skin), *draw(board, skin), board, 15)]
    assert set(outcomes) <= {"right", "refused"}
    assert outcomes.count("right") >= 7  # Many crops have nothing but covered cells.


def squares(texts, cols=9, colours=("white",)):
    picture, font = Image.new("RGB", (400, 400), "white"), ImageFont.load_default(24)
    pen = ImageDraw.Draw(picture)
    for index, text in enumerate(texts):
        x, y = 20 + index % cols * 40, 20 + index // cols * 40
        pen.rectangle(
            (x, y, x + 40, y + 40), colours[(index + index // cols) % len(colours)], "black"
        )
        pen.text((x + 20, y + 20), text, "black", font, "mm")
    return picture


def prose():
    picture = Image.new("RGB", (500, 300), "white")
    words = "\n".join("It has 12 rows, 3 of them with 1 mine."[line:] for line in range(12))
    ImageDraw.Draw(picture).text((9, 9), words, "black", ImageFont.load_default(18))
    return picture


OTHER_PICTURES = {
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "a strip": lambda: Image.new("RGB", (4000, 3), "red"),
    "blank": lambda: Image.new("RGB", (640, 480), "silver"),
    "noise": lambda: Image.frombytes("L", (300, 300), random.Random(0).randbytes(90_000)),
    "prose": prose,
    "sudoku": lambda: squares(str((i * 3 + i // 9 * 4) % 9 + 1) * (i % 5 < 3) for i in range(81)),
    "calendar": lambda: squares(map(str, range(1, 82))),
    "word search": lambda: squares(random.Random(0).choices("ABCDEHKMNRTUW", k=81)),
    "squared paper": lambda: squares([""] * 63),
    "chequerboard": lambda: squares([""] * 64, 8, ("#b58863", "#f0d9b5")),
}


@pytest.mark.parametrize("name", OTHER_PICTURES)
def test_a_picture_of_something_else_is_refused(name):
    with pytest.raises(InputError, match=NO_BOARD):
        cpmines.parse_puzzle(saved(OTHER_PICTURES[name]()))


@pytest.mark.parametrize("side", [7072, 40_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    data = bytearray(saved(Image.new("L", (1, 1))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(InputError, match="past the limit of 50 megapixels"):
        cpmines.parse_board(bytes(data))


def test_other_kinds_of_picture_are_refused_by_name():
    heic = b"\0\0\0\x18ftypheic" + bytes(40)
    for data in (heic, saved(draw(BOARD).picture, "TIFF")):
        with pytest.raises(InputError, match="not a PNG, JPEG, WebP, BMP or GIF"):
            cpmines.parse_board(data)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "BMP", "GIF"])
def test_a_mutated_picture_raises_only_input_errors(format):
    rng, clean = random.Random(format), saved(draw(game(1, 5, 5, 4)).picture, format)
    with pytest.raises(InputError, match="damaged"):
        cpmines.parse_puzzle(clean[: len(clean) // 2])
    refused = 0
    for _ in range(20):
        data = bytearray(clean)
        for _ in range(3):
            data[rng.randrange(rng.choice([64, len(data)]))] = rng.randrange(256)
        try:
            cpmines.parse_puzzle(bytes(data))
        except InputError:
            refused += 1
    assert refused
