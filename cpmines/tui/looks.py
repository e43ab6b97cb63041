"""How each cell looks. Whatever a colour says, a symbol or an underline says too."""

from typing import NamedTuple

from rich.style import Style

from cpmines.app.colours import heat_colour
from cpmines.app.scene import Role, Scene
from cpmines.board import COVERED, FLAG, Cell
from cpmines.tui.marks import FLAG_MARK, MINE_MARK, SAFE_MARK, Mark, plain_mark, shade

RULER = Style.parse("#7a808a")
SAFE = Mark(SAFE_MARK.text, "bold #ffffff on #1a8a3c")
MINE = Mark(MINE_MARK.text, "bold #ffffff on #c62828")

_OPEN = "on #16181d"
_TILES = ("on #49505e", "on #414855")  # Chequered, since there is no room for lines between cells.
_FLAG = "bold #ffc53d"
_WRONG_FLAG = "X"
_FATAL = Mark(MINE.text, "bold underline #000000 on #ff5c5c")
_ROLES = {Role.SAFE: SAFE, Role.MINE: MINE, Role.GUESS: Mark("?", "bold #ffffff on #7c4dff")}
_CLUE = "bold underline #000000 on #6fd7ff"
_CURSOR = Style.parse("bold #000000 on #ffffff")


class Overlays(NamedTuple):
    """What the player has asked to see on the covered cells."""

    proofs: bool = False
    chances: bool = False


def look(scene: Scene, cell: Cell, overlays: Overlays, *, narrow: bool) -> tuple[str, Style]:
    """At most two characters, and their style. `narrow` cells have no space between them."""
    value, role = int(scene.board.grid[cell]), scene.remark.roles.get(cell)
    if cell == scene.fatal_cell:
        mark = _FATAL
    elif role is Role.CLUE:
        mark = Mark(str(value), _CLUE)
    elif value < COVERED:
        mark = _plain(value, cell)
    elif note := _ROLES[role] if role else _counted(scene, cell, overlays, narrow):
        # A flag stays in sight, since it still blocks a click.
        flag = _WRONG_FLAG if note == SAFE else FLAG_MARK.text
        mark = note._replace(text=flag) if value == FLAG else note
    else:
        mark = _after_game(scene, cell) or _plain(value, cell)
    return mark.text, Style.parse(mark.style)


def under_cursor(text: str, style: Style) -> tuple[str, Style]:
    """Bracketed where there is room; a cell that stands out already keeps its colour."""
    symbol = text.strip() or " "
    if len(symbol) == 1:
        text = f"[{symbol}]" if len(text) == 3 else f"▸{symbol}"
    highlighted = style.bgcolor is not None and f"on {style.bgcolor.name}" not in (_OPEN, *_TILES)
    return text, style + Style(bold=True, reverse=True) if highlighted else _CURSOR


def _plain(value: int, cell: Cell) -> Mark:
    if value == COVERED:
        return Mark("·", f"#9aa3b2 {_tile(cell)}")
    if value == FLAG:
        return Mark(FLAG_MARK.text, f"{_FLAG} {_tile(cell)}")
    number = plain_mark(value)
    return Mark(number.text, f"bold {number.style} {_OPEN}")


def _after_game(scene: Scene, cell: Cell) -> Mark | None:
    if scene.layout is None:
        return None
    flagged, mined = scene.board.grid[cell] == FLAG, scene.layout[cell]
    if mined and scene.state == "won":
        return _plain(FLAG, cell)
    if mined != flagged:
        return Mark(MINE.text if mined else _WRONG_FLAG, f"bold #ff9592 {_tile(cell)}")
    return None


def _counted(scene: Scene, cell: Cell, overlays: Overlays, narrow: bool) -> Mark | None:
    if (result := scene.result) is None or not any(overlays):
        return None
    if result.is_safe[cell] or result.is_mine[cell]:
        return SAFE if result.is_safe[cell] else MINE
    chance = float(result.probabilities[cell])
    if overlays.chances and result.complete and not scene.far[cell]:
        text = shade(chance) if narrow else f"{min(max(round(100 * chance), 1), 99):02}"
        ink = "bold #000000" if cell[1] % 2 else "#4a2c10"  # Tells neighbouring figures apart.
        return Mark(text, f"{ink} on {heat_colour(chance)}")
    return None


def _tile(cell: Cell) -> str:
    return _TILES[sum(cell) % 2]
