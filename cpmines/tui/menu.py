"""The dialog that chooses a new game."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Label, OptionList
from textual.widgets.option_list import Option

from cpmines.app.setup import RULE_SUMMARIES, SHAPES, Setup
from cpmines.errors import InputError
from cpmines.game.dealing import checked_game
from cpmines.game.fair import RULES

_SIZES = [*SHAPES, "custom"]


class Menu(ModalScreen[Setup]):
    CSS = """
    Menu { align: center middle; }
    Menu > Vertical {
        width: 64; height: auto; padding: 0 2; border: round $primary; background: $surface;
    }
    Horizontal { height: auto; margin-top: 1; }
    OptionList { width: 1fr; height: auto; }
    #rules { width: 14; margin-left: 3; }
    Input { width: 10; margin: 0 2 0 1; background: $panel; }
    #about { height: 3; margin-top: 1; width: 1fr; }
    #keys { color: $text-muted; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("left", "turn_rules(-1)"),
        Binding("right", "turn_rules(1)"),
        Binding("q,Q", "app.quit"),
    ]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup = setup
        options = [
            Option(f" {name:<13}{f'{cols}x{rows}':>6}{mines:>4} mines")
            for name, (rows, cols, mines) in SHAPES.items()
        ]
        self._sizes = OptionList(*options, " custom", id="sizes", compact=True)
        self._rules = OptionList(*(f" {name}" for name in RULES), id="rules", compact=True)
        self._custom = {
            name: Input(str(value), restrict=r"[0-9]{0,8}", compact=True)
            for name, value in [
                ("width", setup.cols),
                ("height", setup.rows),
                ("mines", setup.mines),
            ]
        }
        self._about = Label(id="about", markup=False)

    def compose(self) -> ComposeResult:
        with Vertical() as dialog:
            dialog.border_title = "New game"
            yield Horizontal(self._sizes, self._rules)
            with Horizontal():
                for name, box in self._custom.items():
                    yield Label(name)
                    yield box
            yield self._about
            yield Label("↑↓ size   ←→ rules   Enter start   Esc back", id="keys")

    def on_mount(self) -> None:
        self._sizes.highlighted = _SIZES.index(self._setup.name)
        self._rules.highlighted = RULES.index(self._setup.rules)
        self._rules.can_focus = False

    def action_turn_rules(self, step: int) -> None:
        self._rules.highlighted = ((self._rules.highlighted or 0) + step) % len(RULES)

    @on(OptionList.OptionHighlighted, "#rules")
    def _describe_rules(self, event: OptionList.OptionHighlighted) -> None:
        self._about.update(RULE_SUMMARIES[RULES[event.option_index]])

    @on(OptionList.OptionHighlighted, "#sizes")
    def _show_size(self, event: OptionList.OptionHighlighted) -> None:
        if shape := SHAPES.get(_SIZES[event.option_index]):
            rows, cols, mines = shape
            for box, value in zip(self._custom.values(), (cols, rows, mines), strict=True):
                box.value = str(value)

    @on(OptionList.OptionSelected, "#sizes")
    def _choose_size(self, event: OptionList.OptionSelected) -> None:
        if shape := SHAPES.get(_SIZES[event.option_index]):
            self._start(*shape)
        else:
            self._custom["width"].focus()
            self._about.update("Type the figures; Tab moves to the next.")

    @on(Input.Submitted)
    def _choose_custom(self) -> None:
        cols, rows, mines = (int(box.value or 0) for box in self._custom.values())
        self._start(rows, cols, mines)

    def _start(self, rows: int, cols: int, mines: int) -> None:
        try:
            checked_game(rows, cols, mines)
        except InputError as error:
            self._about.update(f"Cannot start: {error}.")
        else:
            self.dismiss(Setup(rows, cols, mines, RULES[self._rules.highlighted or 0]))
