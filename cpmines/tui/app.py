"""The Textual app: keys and clicks go to a session on a worker, and scenes come back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Static

from cpmines.app.scene import Scene
from cpmines.app.session import Session
from cpmines.app.setup import Setup
from cpmines.app.stopwatch import Stopwatch
from cpmines.support.interrupts import EXIT_STATUS
from cpmines.tui import captions, saving
from cpmines.tui.field import Field
from cpmines.tui.menu import Menu
from cpmines.tui.worker import Worker

_TICK_SECONDS = 0.1
_PATIENCE_SECONDS = 0.3  # A shorter wait is not worth a message.
_REMARK_LINES = 4  # A longer remark takes the legend's place too.
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class PlayApp(App[None]):
    TITLE = "cpmines"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    #_default { align-vertical: middle; overflow: hidden; }
    Static { text-align: center; }
    #status { height: 1; }
    #remark { height: 4; padding: 0 1; content-align-vertical: middle; }
    #legend { height: 2; }
    .wordy #remark { height: auto; min-height: 6; }
    .wordy #legend { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"move({down}, {right})") for key, (down, right) in _ARROWS.items()),
        *(
            Binding(f"shift+{key}", f"move({10 * down}, {10 * right})")
            for key, (down, right) in _ARROWS.items()
        ),
        Binding("space,enter", "reveal"),
        Binding("f,F", "flag"),
        Binding("h,H", "hint"),
        Binding("p,P", "toggle_overlay('chances')"),
        Binding("m,M", "toggle_overlay('proofs')"),
        Binding("s,S", "solver_move"),
        Binding("a,A", "toggle_autoplay"),
        Binding("w,W", "save"),
        Binding("n,N", "choose_game"),
        Binding("r,R", "restart"),
        Binding("q,Q", "quit"),
        Binding("ctrl+c", "interrupt", priority=True),
    ]

    @dataclass
    class Played(Message):
        session: Session
        scene: Scene

    def __init__(self, setup: Setup, seed: int | None = None) -> None:
        super().__init__()
        self._seed = seed
        self._interrupted = False
        self._new_session(setup)
        self.field = Field(self.session.scene)
        self._status = Static(id="status")
        self._remark = Static(id="remark")

    def _new_session(self, setup: Setup) -> None:
        self.session = Session(setup, self._seed)
        self._worker = Worker(self._fail)
        self._pending = 0
        self._autoplay = False
        self._stopwatch = Stopwatch()

    def _end_session(self) -> None:
        self._worker.close()
        self.session.cancel()

    @property
    def idle(self) -> bool:
        """Whether every move made so far is on the screen."""
        return not self._pending and not self._autoplay

    def compose(self) -> ComposeResult:
        yield self._status
        yield self.field
        yield self._remark
        yield Static(captions.LEGEND, id="legend")

    def on_mount(self) -> None:
        self._show_new_game()
        self.watch(self.field, "cursor", self._update_captions)
        self.set_interval(_TICK_SECONDS, self._tick)

    def on_unmount(self) -> None:
        self._end_session()

    def on_field_pressed(self, pressed: Field.Pressed) -> None:
        move = Session.flag if pressed.flagging else Session.click
        self._play(lambda session: move(session, pressed.cell))

    def on_play_app_played(self, played: Played) -> None:
        if played.session is not self.session:
            return  # From before a restart.
        scene, before = played.scene, self.field.scene
        self._pending -= 1
        self._stopwatch.follow(scene)
        if (before.state, scene.state) == ("playing", "lost"):
            self._play(Session.explain_loss)  # Apart, so that the loss is shown at once.
        if scene.state != "playing" or scene.remark.refusal:
            self._autoplay = False
        self.field.show(scene)
        if scene.remark.focus and scene.remark is not before.remark:
            self.field.move_to(*scene.remark.focus)
        self._update_captions()

    def action_move(self, down: int, right: int) -> None:
        row, col = self.field.cursor
        self.field.move_to(row + down, col + right)

    def action_reveal(self) -> None:
        self.on_field_pressed(Field.Pressed(self.field.cursor, flagging=False))

    def action_flag(self) -> None:
        self.on_field_pressed(Field.Pressed(self.field.cursor, flagging=True))

    def action_hint(self) -> None:
        self._play(Session.hint)

    def action_toggle_overlay(self, name: str) -> None:
        overlays = self.field.overlays
        self.field.overlays = overlays._replace(**{name: not getattr(overlays, name)})
        self._play(Session.look_again)

    def action_solver_move(self) -> None:
        cursor = self.field.cursor
        self._play(lambda session: session.solver_move(cursor))

    def action_toggle_autoplay(self) -> None:
        self._autoplay = not self._autoplay

    def action_save(self) -> None:
        self._play(saving.save)

    def action_choose_game(self) -> None:
        self.push_screen(Menu(self.session.setup), self._restart)

    def action_restart(self) -> None:
        self._restart(self.session.setup)

    def action_interrupt(self) -> None:
        self._interrupted = True  # The next tick acts: a signal may come before the app has begun.

    def _restart(self, setup: Setup | None) -> None:
        if setup is None:
            return  # The menu was left without a choice.
        if self._seed is not None:
            self._seed += 1
        self._end_session()
        self._new_session(setup)
        self._show_new_game()

    def _show_new_game(self) -> None:
        scene = self.session.scene
        self._worker.submit(self.session.prepare)
        self.field.show(scene)
        middle = scene.board.rows // 2, scene.board.cols // 2
        self.call_after_refresh(self.field.move_to, *middle, centred=True)
        if any(self.field.overlays):
            self._play(Session.look_again)
        self._update_captions()

    def _play(self, move: Callable[[Session], None]) -> None:
        session, counted = self.session, any(self.field.overlays)
        self._pending += 1
        self._worker.submit(
            lambda: self.post_message(self.Played(session, session.play(move, counted=counted)))
        )

    def _fail(self, fault: Exception) -> None:
        """A fault on a worker ends the app as one on the screen's thread would."""

        def reraise() -> None:
            raise fault

        self.call_later(reraise)

    def _tick(self) -> None:
        if self._interrupted:
            self.exit(return_code=EXIT_STATUS)
        if self._autoplay and not self._pending:
            self._play(Session.solver_round)
        self._update_captions()

    def _update_captions(self) -> None:
        field, waited = self.field, self._worker.busy_seconds
        status = captions.status(
            self.session.setup, field.scene, self._stopwatch.seconds, field.cursor
        )
        if self._pending and waited > _PATIENCE_SECONDS:
            remark = captions.waiting(waited, compiling=self.session.is_loading_code)
        else:
            remark = captions.remark(field.scene, field.overlays, field.cursor, narrow=field.narrow)
        for caption, text in (self._status, status), (self._remark, remark):
            if caption.content != text:
                caption.update(text)
        lines = len(remark.wrap(self.console, max(self.size.width - 2, 1)))
        self.set_class(lines > _REMARK_LINES, "wordy")
