"""The widget that draws the board between its rulers, and scrolls it."""

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from cpmines.app.scene import Scene
from cpmines.board import Cell
from cpmines.tui import looks

_RIGHT_BUTTON = 3


class Field(ScrollView, can_focus=False):
    """Only the cells in view are drawn, so the size of the board costs nothing."""

    DEFAULT_CSS = "Field { height: 1fr; overflow: auto auto; scrollbar-size: 1 1; }"

    cursor: reactive[Cell] = reactive((0, 0))
    overlays = reactive(looks.Overlays())

    @dataclass
    class Pressed(Message):
        cell: Cell
        flagging: bool

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene

    @property
    def narrow(self) -> bool:
        return self._cell_width == 2

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self._fit()
        self.refresh()

    def move_to(self, row: int, col: int, *, centred: bool = False) -> None:
        """Put the cursor on the nearest cell, and bring it and its neighbours into view."""
        board, width = self.scene.board, self._cell_width
        row, col = min(max(row, 0), board.rows - 1), min(max(col, 0), board.cols - 1)
        self.cursor = row, col
        # The rulers stay put, so a cell needs room for them above it and to its left.
        place = Region(col * width, row, self._ruler_width + width, 2).grow((1, width, 1, width))
        self.scroll_to_region(place, center=centred, animate=False, force=True)

    def offset_of(self, cell: Cell) -> tuple[int, int]:
        """Where in the widget a cell begins."""
        x, y = self.scroll_offset
        return self._left + cell[1] * self._cell_width - x, 1 + cell[0] - y

    def on_resize(self) -> None:
        self._fit()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = self.offset_of((0, 0))
        row, col = event.y - y, (event.x - x) // self._cell_width
        on_ruler = event.y < 1 or event.x < self._left
        in_view = self.scrollable_content_region.contains_point(event.screen_offset)
        board = self.scene.board
        if in_view and not on_ruler and row < board.rows and col < board.cols:
            self.cursor = row, col
            self.post_message(self.Pressed((row, col), event.button == _RIGHT_BUTTON))

    def render_line(self, y: int) -> Strip:
        board, width = self.scene.board, self._cell_width
        first, cut = divmod(self.scroll_offset.x, width)
        cols = range(first, min(first + self.size.width // width + 2, board.cols))
        row = y - 1 + self.scroll_offset.y
        if y == 0:
            label, cells = "", [Segment(self._column_ruler(cols, cut), looks.RULER)]
        elif row < board.rows:
            label, cells = f"{row} ", [self._draw((row, col)) for col in cols]
        else:
            label, cells = "", []
        ruler = Strip([Segment(label.rjust(self._left), looks.RULER)])
        line = Strip.join([ruler, Strip(cells).crop(cut)])
        return line.adjust_cell_length(self.size.width, looks.RULER).apply_style(self.rich_style)

    def _column_ruler(self, cols: range, cut: int) -> str:
        """Each column's number, or every second or fifth where they would run together."""
        width, digits = self._cell_width, len(str(self.scene.board.cols - 1))
        step = next((step for step in (1, 2) if step * width > digits), 5)
        end = cut + self.scrollable_content_region.width - self._left
        ruler = ""
        for place, col in enumerate(cols):
            label, start = f"{col:>2}", place * width
            if col % step == 0 and cut <= start <= end - len(label):  # Half a label would mislead.
                ruler = ruler.ljust(start) + label
        return ruler

    def _draw(self, cell: Cell) -> Segment:
        text, style = looks.look(self.scene, cell, self.overlays, narrow=self.narrow)
        text = text.rjust(2).ljust(self._cell_width)
        if cell == self.cursor:
            text, style = looks.under_cursor(text, style)
        return Segment(text, style)

    def _fit(self) -> None:
        board = self.scene.board
        self.virtual_size = Size(self._ruler_width + board.cols * self._cell_width, 1 + board.rows)
        scrollbar = self.virtual_size.width >= self.outer_size.width
        self.styles.max_height = self.virtual_size.height + scrollbar

    @property
    def _ruler_width(self) -> int:
        return len(f"{self.scene.board.rows - 1} ")

    @property
    def _cell_width(self) -> int:
        """Three characters centre a symbol; two fit expert into 80 columns."""
        return 3 if self._ruler_width + 3 * self.scene.board.cols < self.outer_size.width else 2

    @property
    def _left(self) -> int:
        """Where the first column begins: centred, if the board fits."""
        spare = self.scrollable_content_region.width - self.scene.board.cols * self._cell_width
        return max(spare // 2, self._ruler_width)
